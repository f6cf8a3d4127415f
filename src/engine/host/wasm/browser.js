// The package in a browser.

import { wrap } from "./engine.js";

/** @type {typeof import("./types.js").createEngine} */
export function createEngine() {
  const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
  const [engine, deliver] = wrap(worker);
  return new Promise((resolve, reject) => {
    /** @param {string} reason */
    const fail = (reason) => {
      worker.terminate();
      reject(new Error(`wuxiang cannot start: ${reason}`));
    };
    worker.onerror = (event) => fail(event.message ?? "its worker did not load");
    worker.onmessage = ({ data: reason }) => {
      if (reason !== null) return fail(reason);
      worker.onerror = null;
      worker.onmessage = (event) => deliver(event.data);
      resolve(engine);
    };
  });
}
