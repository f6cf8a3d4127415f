// The object that `createEngine` returns, over either kind of worker.

/**
 * @param {{ postMessage(text: string): void, terminate(): unknown }} worker
 * @returns {[import("./types.js").Engine, (line: string) => void]} The engine, and what takes the worker's lines.
 */
export function wrap(worker) {
  /** @type {Set<import("./types.js").Listener>} */
  const listeners = new Set();
  /** @type {import("./types.js").Engine} */
  const engine = {
    postMessage: (line) => worker.postMessage(String(line)),
    addMessageListener: (listener) => void listeners.add(listener),
    removeMessageListener: (listener) => void listeners.delete(listener),
    terminate() {
      listeners.clear();
      worker.terminate();
    },
  };
  return [engine, (line) => [...listeners].forEach((listener) => listener(line))];
}
