// The board and the review page in Chromium. Nothing here depends on a score or a move that is not forced.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { WORDS } from "../../src/tools/board/page/words.js";
import { BINARY, Tab, launchBrowser, startServer } from "./support.js";

const MARKUP = "</script><img src=x onerror=alert(1)>";
/** Yellow's fourth move allows a line of five, and Red's fifth misses it. */
const CONNECT_GAME = `[Variant "connect5"]\n[White "${MARKUP}"]\n1. e f 2. e f {<b>mine</b>} 3. e f (3. d) 4. e a 5. a e *\n\n`;
/** After a standard opening, Black's last move gives a chariot away. */
const XIANGQI_GAME = `[Red "甲"]\n[Black "乙"]\n1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7
  6. h6g6 h9h6 7. g6h6 1-0\n\n`;
const MATE_IN_ONE = "3k5/R8/9/9/9/9/9/9/9/4K3R w - - 0 1";

let browser, folder;
before(async () => {
  [browser, folder] = [await launchBrowser(), mkdtempSync(join(tmpdir(), "wuxiang-"))];
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A test with a server and a browser profile of its own, whose console must stay clean. */
function scenario(name, { flags = () => [], ...options }, body) {
  test(name, async () => {
    const [server, context] = [await startServer(flags()), await browser.newContext({ locale: "en", ...options })];
    try {
      const tab = await Tab.open(context, server.url);
      await body(tab, tab.page, { server, context });
      assert.deepEqual(tab.errors, []);
    } finally {
      await context.close();
      await server.stop();
    }
  });
}

test("every phrase has the same values in both languages", () => {
  const values = (phrase) => (phrase.match(/\{\d\}/g) ?? []).sort();
  for (const [key, [english, chinese]] of Object.entries(WORDS)) assert.deepEqual(values(chinese), values(english), key);
});

scenario("a game of Xiangqi is played to its end", {}, async (tab, page) => {
  await page.fill("[name=level]", "8");
  await page.click("#start-match");
  await tab.legalMoves();
  await tab.click("b0");
  assert.equal(await tab.count("#board .target"), 2);
  await tab.click("d1");
  await tab.sees("#notice", "the leg of the horse on b0 is blocked by the elephant on c0");
  await tab.drag("h2", "e2");
  await tab.sees("#moves", "C2=5");
  await tab.legalMoves();
  await page.click("#take-back");
  await tab.sees("#moves", "No moves yet");
  await page.click("#hint");
  await page.waitForSelector("#board .arrow");
  await tab.click("b0");
  await page.click("#resign");
  await tab.sees("#reason", "You resigned.");
  assert.equal(await tab.count("#board :is(.arrow, .selected, .target)"), 0);
  await page.click("#take-back");
  for (let moves; (moves = await tab.legalMoves()).length; ) {
    // The general walks out, which makes for a short game.
    const move = moves.find((each) => /^[def][01][def][12]/.test(each)) ?? moves[0];
    await tab.click(move.slice(0, 2), move.slice(2));
  }
  await tab.sees("#reason", /^(1-0|0-1|1\/2-1\/2) · \w+/);
  await tab.sees("#review-match", "Review it");
});

scenario("a game of connect-five is played to its end, in Chinese on a phone", { locale: "zh-CN", viewport: { width: 360, height: 740 } }, async (tab, page) => {
  await page.selectOption("[name=variant]", "connect5");
  await page.check("[name=side][value='1']");
  await page.click("#start-match");
  await tab.sees("#status", "请走棋");
  await page.evaluate(() => scrollTo(0, 0));
  for (let moves; (moves = await tab.legalMoves()).length; ) await tab.click(`${moves[0][2]}5`);
  await tab.sees("#reason", /连成一线|棋盘已满/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

scenario("the clock runs over a reload and ends the game; so does resigning", { flags: () => ["--game", "connect4-8x7"] }, async (tab, page) => {
  await page.clock.install();
  await page.selectOption("[name=clock]", "1+1");
  await page.fill("[name=level]", "0");
  await page.click("#start-match");
  await tab.legalMoves();
  assert.equal(await tab.count("#board .hole"), 56);
  await page.keyboard.press("4");
  await tab.legalMoves();
  await page.clock.fastForward(30_000);
  await page.reload();
  await tab.sees("#near .clock.running", /0:([012]\d|3[01])/);
  await page.clock.fastForward(40_000);
  await tab.sees("#reason", "0-1 · Time ran out.");
  await page.click("#take-back");
  await tab.sees("#near .clock", "1:00");
  await page.click("#resign");
  await tab.sees("#reason", "0-1 · You resigned.");
});

scenario("a pasted position is studied", { permissions: ["clipboard-read", "clipboard-write"] }, async (tab, page) => {
  await tab.paste("4k4/9/9/9/9/9/9/9/9/4K4 w");
  await tab.sees("#notice", "the generals face each other");
  await tab.paste(MATE_IN_ONE);
  await tab.sees("#meaning", "Red mates in 1");
  await page.waitForSelector("#board .arrow.best");
  const drawn = (side) => page.locator(`#board .pieces > :has(.side${side})`).evaluateAll((all) => all.map((piece) => piece.getAttribute("transform")));
  await page.keyboard.press("f");
  assert.deepEqual(await drawn(1), ["translate(500 900)"]);
  await page.keyboard.press("f");
  assert.deepEqual(await drawn(1), ["translate(300 0)"]);
  await page.keyboard.press("Space");
  await tab.sees("#meaning", "Red wins");
  await page.keyboard.press("ArrowLeft");
  await tab.type("车九退八");
  await tab.sees("#moves .variation", "R9-8");
  await page.fill("#comment", MARKUP);
  await page.reload();
  await tab.sees("#moves .variation", MARKUP);
  await page.click("#promote");
  await tab.sees("#moves .move[aria-current]", "R9-8");
  await page.click("#delete");
  await page.click("#copy-fen");
  await tab.sees("#notice", "copied");
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), MATE_IN_ONE);

  await page.click("#set-up");
  await tab.drag("a8", "b7");
  await page.click("#palette [title='Black 卒']");
  await tab.click("c4");
  await page.selectOption("#editor-side", { index: 1 });
  await page.click("#editor-done");
  await page.waitForFunction(() => document.getElementById("fen").value.startsWith("3k5/9/1R7/9/9/2p6/9/9/9/4K3R b"));
  await page.click("#notice button");
  await page.waitForFunction((fen) => document.getElementById("fen").value === fen, MATE_IN_ONE);

  await tab.paste("7/7/7/7/1ppp3/1PPP3 w");
  await tab.sees("#threats", /a1 \(odd\), e1 \(odd\).*a2 \(even\), e2 \(even\)/);
  await tab.sees("#board .value.side0", "W1");
  assert.equal(await tab.count("#board .value"), 7);
});

scenario("the book's moves are shown in an opening, and played by a click", {}, async (tab, page) => {
  await page.click("[data-mode=study]");
  await tab.sees("#book .step", /C2=5\d+ · \d+%/);
  await page.click("#book .step");
  await tab.sees("#moves .move[aria-current]", "C2=5");
  await tab.sees("#book .step", "H8+7");
  await tab.paste(MATE_IN_ONE);
  await page.waitForSelector("#book", { state: "hidden" });
});

scenario("a file is dropped, reviewed and saved", {}, async (tab, page) => {
  await tab.drop("notes.txt", "nothing to see");
  await tab.sees("#failure", "no game found");
  await page.keyboard.press("Escape");
  await tab.drop("games.pgn", `${XIANGQI_GAME}[Red "x"]\n1. b0d1 *\n\n${CONNECT_GAME}`);
  await tab.sees("#games .fault", "blocked by the elephant");
  await page.fill("#filter", "onerror");
  await page.click("button.game");
  await tab.sees("#near", MARKUP);
  await page.selectOption("#review-time", { label: "Quick" });
  await page.click("#run-review");
  await tab.sees("#errors", "Blunders");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await tab.sees("#verdict", "It misses a mate in 1.");
  await page.click("#verdict .headline button");
  await tab.click("e0");
  await tab.sees("#verdict", "That is the engine's move too.");
  await page.reload();
  await tab.sees("#verdict", "That is the engine's move too.");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const saved = readFileSync(await download.path(), "utf8");
  const flat = saved.replaceAll("\n", " ");
  for (const part of [MARKUP, "<b>mine</b>}", "(3... P@d1", "{[%eval #1]", "It allows a mate in 1.", "(5. P@e5)"]) assert.ok(flat.includes(part), `${part} in ${saved}`);
  const mainLine = (input) => execFileSync(BINARY, ["convert", "-", "--to", "uci"], { input, encoding: "utf8" });
  assert.equal(mainLine(saved), mainLine(CONNECT_GAME));
  assert.equal(await tab.count("main img, main b, dialog img"), 0);

  await page.click("#pick-game");
  await page.click("button.game");
  await tab.sees("#pick-game", "Game 1 of 3");
  await page.click("#run-review");
  await page.click("#errors tr:last-child .blunder");
  await page.waitForSelector("#board .badge.blunder");
});

function gameFile() {
  writeFileSync(join(folder, "game.pgn"), XIANGQI_GAME);
  return [join(folder, "game.pgn")];
}

scenario("two tabs keep their own games while the engine goes and comes", { flags: gameFile }, async (first, page, { server, context }) => {
  await first.sees("#moves", "R3=2");
  const second = await Tab.open(context, server.url);
  await second.sees("#moves", "R3=2");
  await second.paste(MATE_IN_ONE);
  await second.sees("#meaning", "Red mates in 1");
  await page.reload();
  await first.type("b2c2");
  assert.deepEqual([first.errors, second.errors], [[], []]);

  await server.stop();
  for (const tab of [first, second]) await tab.sees("#offline", `wuxiang board --port ${server.port}`);
  await page.keyboard.press("Home");
  await page.keyboard.press("End");
  assert.deepEqual([await first.count("#board .piece"), await second.count("#board .piece")], [31, 4]);
  const again = await startServer([], server.port);
  try {
    await page.waitForSelector("#offline", { state: "hidden" });
    await first.type("i7i3");
    await first.sees("#moves .variation", "C8=7");
  } finally {
    await page.close();
    await again.stop();
  }
  // The browser itself logs each connection that fails.
  first.errors = first.errors.filter((error) => !error.includes("net::ERR_"));
});

test("the review page steps through its games", async () => {
  const path = join(folder, "review.html");
  execFileSync(BINARY, ["analyze", "-", "--depth", "7", "--html", path], { input: XIANGQI_GAME + CONNECT_GAME });
  const tab = await Tab.open(browser, pathToFileURL(path).href);
  const { page } = tab;
  assert.equal(await tab.count("#board .piece"), 32);
  await page.keyboard.press("ArrowRight");
  await tab.sees("#verdict .headline", "1. H2-E2");
  await page.click("#turn");
  await tab.sees("#verdict .headline", "6... H9-H6??");
  assert.deepEqual([await tab.count("#board .piece"), await tab.count("#board .arrow")], [32, 1]);
  await page.selectOption("#games", { index: 1 });
  await tab.sees("#title", MARKUP);
  await page.click("#graph", { position: { x: (await page.locator("#graph").boundingBox()).width - 4, y: 20 } });
  assert.deepEqual([await tab.count("#board .piece"), await tab.count("img, b"), tab.errors], [10, 0, []]);
});
