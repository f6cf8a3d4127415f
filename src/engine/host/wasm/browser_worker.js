// The engine's worker in a browser. Its first message is null once the engine runs, or else the reason why not.

import { run } from "./runner.js";

// A timer would wait for milliseconds, and far longer in a hidden tab.
const { port1, port2 } = new MessageChannel();

/** @param {() => void} work */
function defer(work) {
  port1.onmessage = work;
  port2.postMessage(null);
}

async function start() {
  const response = await fetch(new URL("./wuxiang.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const receive = await run(await response.arrayBuffer(), { send: (line) => postMessage(line), defer, close: () => close() });
  onmessage = (event) => receive(event.data);
}

start().then(() => postMessage(null), (error) => postMessage(String(error)));
