// Measures the library on Linux: node library_speed.js WUXIANG GAMES.pgn.gz
//
// It times `library import` against `convert`, and then the explorer on a library with ten times the games.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [binary, games] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "wuxiang-"));
const env = { ...process.env, WUXIANG_LIBRARY: join(folder, "library.sqlite") };
const run = (flags, options) => execFileSync(binary, flags, { env, encoding: "utf8", maxBuffer: 2 ** 30, ...options });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const megabytes = () => Math.round(statSync(env.WUXIANG_LIBRARY).size / 1e6);

async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

async function timeImport() {
  const [converts, imports] = [[], []];
  for (let round = 0; round < 3; round++) {
    rmSync(env.WUXIANG_LIBRARY, { force: true });
    converts.push(await milliseconds(() => run(["convert", games], { stdio: "ignore" })));
    imports.push(await milliseconds(() => run(["library", "import", games])));
  }
  const [convert, imported] = [median(converts), median(imports)];
  console.log(`convert ${convert} ms, import ${imported} ms: ${(imported / convert).toFixed(1)} times; ${megabytes()} MB`);
}

/** Each further copy of a game is one ply shorter, and so another game with the same opening. */
function growTenfold() {
  let pgn = run(["convert", games]);
  for (let copy = 1; copy < 10; copy++) {
    pgn = pgn.replace(/(?:\s\d+\.)?\s[A-I]\d-[A-I]\d(\s(?:1-0|0-1|1\/2-1\/2|\*)\n)/g, "$1");
    console.log(run(["library", "import", "-"], { input: pgn }).trim());
  }
  console.log(`${megabytes()} MB`);
}

async function timeExplorer() {
  const server = spawn(binary, ["board", "--no-open", "--port", "0"], { env, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const url = new URL((await once(createInterface(server.stdout), "line"))[0]);
    const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
    const post = async (path, body) => JSON.parse((await (await fetch(new URL(path, url), { method: "POST", headers, body })).text()).trim().split("\n").at(-1));
    const call = (request) => post("/api", JSON.stringify(request));
    const time = async (name, request) => {
      const times = [];
      for (let round = 0; round < 5; round++) times.push(await milliseconds(() => call(request)));
      console.log(`${name}: median ${median(times)} ms, at most ${Math.max(...times)} ms`);
    };
    // Along the most played line, where the most games have to be counted.
    for (const moves = []; moves.length < 4; ) {
      const at = (task) => ({ game: [{ variant: "xiangqi", moves }, task] });
      for (const player of [null, [false, "胡荣华"], [true, "王"]]) await time(`ply ${moves.length}, player ${player}`, at({ explore: player }));
      const { fen } = await call(at("position"));
      await time(`ply ${moves.length}, its games`, { search: { shelf: "played", text: "", place: { variant: "xiangqi", fen }, limit: 51 } });
      await call(at({ analyse: { lines: 3, time: 200 } }));
      moves.push((await call(at({ explore: null }))).moves[0].step.move);
    }
    await time("a name that is not there", { search: { shelf: "all", text: "nobody", limit: 51 } });
    const extra = run(["convert", games]).replaceAll("[Result ", '[Round "again"]\n[Result ');
    console.log("an import from the page:", (await call({ import: await post("/api/file", extra) })).counts);
    console.log(readFileSync(`/proc/${server.pid}/status`, "utf8").match(/VmHWM.*/)[0]);
  } finally {
    server.kill();
  }
}

try {
  await timeImport();
  growTenfold();
  await timeExplorer();
} finally {
  rmSync(folder, { recursive: true });
}
