// The package in Node.

import { once } from "node:events";
import { Worker } from "node:worker_threads";

import { wrap } from "./engine.js";

/** @type {typeof import("./types.js").createEngine} */
export async function createEngine() {
  // The program's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] });
  const [engine, deliver] = wrap(worker);
  await once(worker, "message");
  worker.on("message", deliver);
  return engine;
}
