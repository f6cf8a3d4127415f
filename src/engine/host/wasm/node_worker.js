// The engine's worker in Node. Its first message says that the engine runs.

import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";

import { run } from "./runner.js";

const binary = await readFile(new URL("./wuxiang.wasm", import.meta.url));
const receive = await run(binary, {
  send: (line) => parentPort?.postMessage(line),
  defer: setImmediate,
  close: () => parentPort?.close(),
});
parentPort?.on("message", receive);
parentPort?.postMessage(null);
