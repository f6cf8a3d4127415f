// The npm package, from its tarball, in Node and in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { asker, askerInPage, inRepository, install, last, native, serve } from "./package_support.js";
import { BINARY, launchBrowser } from "./support.js";

const project = install();
const { createEngine } = await import(pathToFileURL(join(project, "entry.js")));
const [browser, site] = [await launchBrowser(), await serve(project)];
after(async () => {
  await browser.close();
  site.close();
  rmSync(project, { recursive: true });
});

const example = (language) => readFileSync(inRepository("protocol-docs/embedding.md"), "utf8").split("```" + `${language}\n`)[1].split("```")[0];

const hosts = {
  async Node(t) {
    const engine = await createEngine();
    t.after(() => engine.terminate());
    return asker(engine);
  },
  async Chromium(t) {
    const { page, ask } = await askerInPage(browser, site.url);
    t.after(() => page.close());
    assert.equal(await page.evaluate("crossOriginIsolated"), false);
    return ask;
  },
};

for (const [name, start] of Object.entries(hosts)) {
  describe(name, () => {
    for (const variant of ["xiangqi", "connect5"]) {
      test(`plays ${variant} to its end`, async (t) => {
        const [ask, moves] = [await start(t), []];
        await ask(`uci\nsetoption name UCI_Variant value ${variant}\nisready`, "readyok");
        while ((await ask(`position startpos moves ${moves.join(" ")}\nresult`, "result")).at(-1).includes("*")) {
          const lines = await ask(moves.length % 2 ? "go depth 2" : "go wtime 300 btime 300", "bestmove");
          assert.doesNotMatch(lines.join("\n"), /error/);
          moves.push(last(lines, "bestmove"));
        }
        assert.ok(moves.length > 2);
      });

      test(`counts the native program's nodes in ${variant}`, async (t) => {
        const program = native(BINARY);
        t.after(() => program.terminate());
        const fens = readFileSync(inRepository(`src/cli/bench/${variant}.fen`), "utf8").trim().split("\n");
        const counts = async (ask) => {
          const nodes = [];
          await ask(`setoption name UCI_Variant value ${variant}\nsetoption name UseEgtb value false\nisready`, "readyok");
          for (const fen of fens) nodes.push(Number(last(await ask(`position fen ${fen}\ngo depth 12`, "bestmove"), "nodes")));
          return nodes;
        };
        const own = await counts(await start(t));
        assert.ok(own.every((nodes) => nodes > 0));
        assert.deepEqual(own, await counts(asker(program)));
      });
    }

    test("answers during every kind of endless work, and keeps its hash table", async (t) => {
      const ask = await start(t);
      await ask("position startpos\ngo infinite", "info depth 14 ");
      assert.equal(last(await ask("isready", "readyok"), "bestmove"), undefined);
      const first = await ask("stop", "bestmove");
      assert.match((await ask("probe startpos", "pophash")).at(-1), /(lower|upper)bound \S+ depth \d\d/, first.at(-1));
      await ask("go ponder depth 2", "info depth 2 ");
      assert.equal(last(await ask("isready", "readyok"), "bestmove"), undefined);
      await ask("ponderhit", "bestmove");
      const solver = "setoption name UCI_Variant value cfour\nsetoption name MultiPV value 7\ngo movetime 9999999";
      for (const commands of ["go mate 30", "go ponder wtime 99 btime 99", solver]) {
        await ask(`${commands}\nisready`, "readyok");
        assert.notEqual(last(await ask("stop", "bestmove"), "bestmove"), "(none)");
      }
    });

    test("speaks UCCI, and lists no option that cannot work", async (t) => {
      const ask = await start(t);
      const options = (await ask("ucci", "ucciok")).join("\n");
      assert.match(options, /hashsize/);
      assert.doesNotMatch(options, /threads|batch|evalfile|bookfiles|egtbpaths/);
      assert.match((await ask("setoption hashsize 9000\nisready", "readyok"))[0], /cannot allocate/);
      await ask("quit", "bye");
    });
  });
}

test("the manual's example for Node runs, and its types are declared", () => {
  writeFileSync(join(project, "example.js"), example("js"));
  assert.match(execFileSync("node", ["example.js"], { cwd: project, encoding: "utf8" }), /^bestmove \w+/);
  const flags = "--checkJs --strict --noEmit --module nodenext --target es2022 example.js".split(" ");
  execFileSync(inRepository("tests/browser/node_modules/.bin/tsc"), flags, { cwd: project, stdio: "inherit" });
});

test("the manual's example for the browser runs, and a missing file is named", async () => {
  writeFileSync(join(project, "example.html"), example("html"));
  const page = await browser.newPage();
  await page.goto(`${site.url}/example.html`);
  await page.locator("output", { hasText: /^bestmove \w+/ }).waitFor();
  await page.context().route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  const start = 'import("/node_modules/wuxiang/browser.js").then(({ createEngine }) => createEngine())';
  await assert.rejects(page.evaluate(start), /wuxiang\.wasm: 404/);
});
