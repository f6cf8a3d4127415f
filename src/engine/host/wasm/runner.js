// Runs the WebAssembly module inside a worker. `mod.rs` and `platform/runtime/wasm.rs` describe the other side.

/** The longest that the engine works before the worker looks for new commands. */
const SLICE_MS = 10;
/** Room for the deepest search's stack while it is suspended. */
const STACK_BYTES = 2 << 20;
/** Asyncify's states, after "normal". */
const UNWINDING = 1;
const REWINDING = 2;

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(seed: number) => void} wuxiang_serve
 * @property {(length: number) => void} wuxiang_receive
 * @property {(length: number) => number} wuxiang_reserve
 * @property {() => number} asyncify_get_state
 * @property {(stack: number) => void} asyncify_start_unwind
 * @property {() => void} asyncify_stop_unwind
 * @property {(stack: number) => void} asyncify_start_rewind
 * @property {() => void} asyncify_stop_rewind
 */

/**
 * What differs between a browser's worker and Node's.
 * @typedef {object} Host
 * @property {(line: string) => void} send Passes on a line that the engine wrote.
 * @property {(work: () => void) => void} defer Does `work` once the messages that wait have been handled.
 * @property {() => void} close Ends the worker.
 */

/**
 * Starts the engine, and returns the function that gives it commands.
 * @param {BufferSource} binary
 * @param {Host} host
 * @returns {Promise<(text: string) => void>}
 */
export async function run(binary, host) {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  let input = new Uint8Array();
  let resumedAt = 0;
  let waitsForInput = false;

  const imports = {
    now: () => performance.now(),
    /** @param {number} start @param {number} length */
    write_output(start, length) {
      const text = decoder.decode(new Uint8Array(wasm.memory.buffer, start >>> 0, length));
      text.slice(0, -1).split("\n").forEach((line) => host.send(line));
    },
    /** @param {number} start */
    read_input(start) {
      new Uint8Array(wasm.memory.buffer, start >>> 0).set(input);
    },
    /** @param {number} milliseconds */
    suspend(milliseconds) {
      if (wasm.asyncify_get_state() === REWINDING) return wasm.asyncify_stop_rewind();
      if (milliseconds === 0 && performance.now() - resumedAt < SLICE_MS) return;
      wasm.asyncify_start_unwind(stack);
      if (milliseconds === Infinity) waitsForInput = true;
      else if (milliseconds > 0) setTimeout(resume, milliseconds);
      else host.defer(resume);
    },
  };
  const { instance } = await WebAssembly.instantiate(binary, { wuxiang: imports });
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  // Asyncify keeps the saved stack's end and its limit in the first two words.
  const stack = wasm.wuxiang_reserve(STACK_BYTES);
  new Uint32Array(wasm.memory.buffer, stack, 2).set([stack + 8, stack + STACK_BYTES]);

  function serve() {
    resumedAt = performance.now();
    wasm.wuxiang_serve(Math.random() * 2 ** 31);
    if (wasm.asyncify_get_state() === UNWINDING) wasm.asyncify_stop_unwind();
    else host.close();
  }

  function resume() {
    wasm.asyncify_start_rewind(stack);
    serve();
  }

  serve();
  return (text) => {
    input = encoder.encode(text);
    wasm.wuxiang_receive(input.length);
    if (waitsForInput) host.defer(resume);
    waitsForInput = false;
  };
}
