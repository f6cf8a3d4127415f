// Times the npm package beside the native program and Fairy-Stockfish's package, turn by turn in one run.
//
//     .ci/wasm && npm ci --prefix tests/browser
//     npm install --prefix PEER fairy-stockfish-nnue.wasm
//     node tests/browser/package_speed.js target/release/wuxiang PEER
//
// Run it on an idle machine. It is a benchmark: it reports, and never fails on a figure.

import { readFileSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

import { asker, askerInPage, inRepository, install, last, native, serve, tarball } from "./package_support.js";
import { launchBrowser } from "./support.js";

const [binary, peerFolder] = process.argv.slice(2);
const project = install();
const [browser, site] = [await launchBrowser(), await serve(project)];
const { createEngine } = await import(pathToFileURL(join(project, "entry.js")));
const require = createRequire(resolve(peerFolder, "index.js"));
const peer = await require("fairy-stockfish-nnue.wasm/stockfish.js")({
  wasmBinary: readFileSync(require.resolve("fairy-stockfish-nnue.wasm/stockfish.wasm")),
});
const engines = {
  native: asker(native(binary)),
  Node: asker(await createEngine()),
  Chromium: (await askerInPage(browser, site.url)).ask,
  "Fairy-Stockfish": asker(peer),
};

const fens = readFileSync(inRepository("src/cli/bench/xiangqi.fen"), "utf8").trim().split("\n");
const turns = [];
for (const fen of [fens[0], ...fens]) {
  const turn = {};
  for (const [name, ask] of Object.entries(engines)) {
    await ask("uci\nsetoption name UCI_Variant value xiangqi\nucinewgame\nisready", "readyok");
    turn[name] = Number(last(await ask(`position fen ${fen}\ngo movetime 400`, "bestmove"), "nps"));
  }
  turns.push(turn);
}
// The first turn lets the compilers warm up.
const median = (figure) => turns.slice(1).map(figure).sort((a, b) => a - b)[fens.length >> 1].toFixed(2);

for (const name of ["Node", "Chromium"]) {
  const [ask, stops] = [engines[name], []];
  for (let round = 0; round < 20; round++) {
    await ask(`setoption name UCI_Variant value ${round % 2 ? "xiangqi" : "connect5"}\ngo infinite\nisready`, "readyok");
    await setTimeout(100 + round);
    const sent = performance.now();
    await ask("stop", "bestmove");
    stops.push(performance.now() - sent);
  }
  const ratios = ["native", "Fairy-Stockfish"].map((other) => `${median((turn) => turn[name] / turn[other])} times ${other}`);
  console.log(`${name}: ${median((turn) => turn[name] / 1e6)}M nodes a second, ${ratios.join(", ")}`);
  console.log(`${name}: stop takes ${Math.max(...stops).toFixed(0)} ms, the worst of 20`);
}
console.log(`tarball: ${(statSync(tarball()).size / 1e6).toFixed(1)} MB`);
await browser.close();
rmSync(project, { recursive: true });
process.exit();
