// The board and the review page in a browser. Nothing here depends on a score or a move that is not forced.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { WORDS } from "../../src/tools/board/page/words.js";
import { CONNECT_GAME, MARKUP, MATE_IN_ONE, XIANGQI_GAME, browser, folder, scenario } from "./scenario.js";
import { BINARY } from "./support.js";
import { Tab } from "./tab.js";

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
  assert.equal(await page.evaluate(() => scrollY), 0);
  for (let moves; (moves = await tab.legalMoves()).length; ) await tab.click(`${moves[0][2]}5`);
  await tab.sees("#reason", /连成一线|棋盘已满/);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
});

scenario("the clock runs over a reload and ends the game; so does resigning", { flags: () => ["--game", "connect4-8x7"] }, async (tab, page) => {
  await page.clock.install();
  await page.selectOption("[name=clock]", "60+30");
  await page.fill("[name=level]", "0");
  await page.click("#start-match");
  await tab.legalMoves();
  assert.equal(await tab.count("#board .hole"), 56);
  await page.keyboard.press("4");
  await tab.legalMoves();
  await page.clock.fastForward("30:31");
  await page.reload();
  await tab.sees("#near .clock.running", /^2\d:/);
  await page.clock.fastForward("40:00");
  await tab.sees("#reason", "0-1 · Time ran out.");
  await page.click("#take-back");
  await tab.sees("#near .clock", "60:00");
  await page.click("#resign");
  await tab.sees("#reason", "0-1 · You resigned.");
});

scenario("a pasted position is studied", {}, async (tab, page) => {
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
  await page.evaluate(() => (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  await page.click("#copy-fen");
  await page.waitForFunction((fen) => window.copied === fen, MATE_IN_ONE);

  await page.click("#set-up");
  await tab.drag("a8", "b7");
  await page.click("#palette [title='Black 卒']");
  await tab.click("c4");
  await page.selectOption("#editor-side", { index: 1 });
  const edited = "3k5/9/1R7/9/9/2p6/9/9/9/4K3R b - - 0 1";
  await page.click("#copy-fen");
  await page.waitForFunction((fen) => window.copied === fen, edited);
  assert.ok((await tab.download()).includes(edited));
  await page.click("#editor-done");
  await page.waitForFunction((fen) => document.getElementById("fen").value === fen, edited);
  await tab.isSaved();

  await tab.paste("7/7/7/7/1ppp3/1PPP3 w");
  await tab.sees("#threats", /a1 \(odd\), e1 \(odd\).*a2 \(even\), e2 \(even\)/);
  await tab.sees("#board .value.side0", "#1");
  await page.waitForFunction(() => document.querySelectorAll("#board .value").length === 7);

  // The opening table knows that Red wins here, but not how soon.
  await tab.paste("7/7/7/3P3/3p3/3P3 b");
  await tab.sees("#board:not(:has(.value.draw)) .value.side0", "+∞");
});

scenario("the book's moves are shown in an opening, and played by a click", {}, async (tab, page) => {
  await page.click("[data-mode=study]");
  await tab.sees("#explorer-rows button", /C2=5[\d,]+%/);
  await page.click("#explorer-rows button");
  await tab.sees("#moves .move[aria-current]", "C2=5");
  await tab.sees("#explorer-rows button", "H8+7");
  await tab.paste(MATE_IN_ONE);
  await tab.sees("#explorer-rows", "no move here");
});

scenario("a file is dropped, reviewed and saved", {}, async (tab, page) => {
  await tab.drop("notes.txt", "nothing to see");
  await tab.sees("#failure", "no game found");
  await page.keyboard.press("Escape");
  await tab.drop("games.pgn", `${XIANGQI_GAME}[Red "x"]\n1. h2e2 h9g7 2. b0d1 1-0\n\n${CONNECT_GAME}`);
  await tab.sees("#games .fault", "blocked by the elephant");
  await page.click("#games .fault");
  await tab.sees("#notice", "shown only up to move 2 for Red");
  assert.deepEqual([await tab.moves(), await tab.count("#moves .result")], [["C2=5 H8+7", ""], 0]);
  await page.click("#pick-game");
  await page.fill("#filter", "onerror");
  await page.click("button.game");
  await tab.sees("#near", MARKUP);
  await tab.review();
  await tab.sees("#errors", "Blunders");
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await tab.sees("#verdict", "It misses a mate in 1.");
  const hints = () => tab.count("#board .arrow, #verdict .step, #engine:visible, #moves .variation:visible");
  const before = await tab.moves();
  assert.equal(await tab.count("#board .arrow, #verdict .step"), 0);
  await page.click("#verdict .retry");
  await tab.click("j0");
  await tab.sees("#verdict", "There is a better move still.");
  assert.deepEqual([await hints(), await tab.moves()], [0, before]);
  await page.click("#verdict .tryAgain");
  await tab.click("e0");
  await tab.sees("#verdict", "That is the engine's move too.");
  await page.reload();
  await tab.sees("#verdict", "Find a better move");
  await page.click("#verdict .showAnswer");
  await tab.sees("#verdict .step", "e5");

  const saved = await tab.download();
  assert.ok(!saved.includes("P@j1"), saved);
  const flat = saved.replaceAll("\n", " ");
  for (const part of [MARKUP, "<b>mine</b>}", "(3... P@d1", "{[%eval #1]", "It allows a mate in 1.", "({[%better]} 5. P@e5)"]) assert.ok(flat.includes(part), `${part} in ${saved}`);
  const mainLine = (input) => execFileSync(BINARY, ["convert", "-", "--to", "uci"], { input, encoding: "utf8" });
  assert.equal(mainLine(saved), mainLine(CONNECT_GAME));
  assert.equal(await tab.count("main img, main b, dialog img"), 0);

  await page.click("#pick-game");
  await page.click("button.game");
  await tab.sees("#pick-game", "Game 1 of 3");
  await tab.review();
  await page.click("#errors tr:last-child .blunder");
  await page.waitForSelector("#board .badge.blunder");
});

scenario("a file with one game can be read in another encoding", { locale: "zh-CN" }, async (tab, page) => {
  // These two bytes are 红 in GBK, and 綻 in Big5.
  const buffer = Buffer.concat([Buffer.from('[Red "'), Buffer.from([0xba, 0xec]), Buffer.from('"]\n1. h2e2 *')]);
  await page.setInputFiles("#file", { name: "one.pgn", mimeType: "text/plain", buffer });
  for (const [encoding, name] of [["big5", "綻"], ["gbk", "红"]]) {
    await page.click("#pick-game");
    await page.selectOption("#encoding", encoding);
    await page.click(`#games .game:has-text("${name}")`);
    await tab.sees("#near .name", new RegExp(`^${name}$`));
  }
  await page.click("#game-title");
  await tab.sees("#tags", "红方红");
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

  await server.kill();
  for (const tab of [first, second]) await tab.sees("#offline", `wuxiang board --port ${server.port}`);
  await page.keyboard.press("Home");
  await page.keyboard.press("End");
  assert.deepEqual([await first.count("#board .piece"), await second.count("#board .piece")], [31, 4]);
  await server.start();
  await page.waitForSelector("#offline", { state: "hidden" });
  await first.type("i7i3");
  await first.sees("#moves .variation", "C8=7");
});

scenario("the move box, the FEN box and a paste take the same texts", { flags: () => ["--game", "connect5"] }, async (tab, page) => {
  await page.click("[data-mode=study]");
  // The FEN box is filled anew when its position arrives.
  const inBox = (id) => (text) => tab.steps().then(() => page.fill(id, text)).then(() => page.press(id, "Enter"));
  for (const enter of [inBox("#typed"), inBox("#fen"), (text) => tab.paste(text)]) {
    await enter("1. e5 f5");
    await tab.sees("#notice", "cannot be played or read");
    await enter("1. e1 f1 2. e2");
    await tab.sees("#moves", /^1e1f12e2$/);
    await page.click("[data-mode=study]");
    await page.click("#last");
    await enter("66");
    await tab.sees("#moves [aria-current]", "f3");
    await enter(`position fen ${MATE_IN_ONE}`);
    await tab.sees("#meaning", "Red mates in 1");
    await enter("车一进九");
    await tab.sees("#meaning", "Red wins");
    await page.click("#new-study");
    await page.selectOption("[name=variant]", "connect5");
    await page.click("#start-match");
    await tab.sees("#moves", "Click a column");
  }
});

scenario("choices outlast a reload and another tab", {}, async (tab, page, { server, context }) => {
  const other = await Tab.open(context, server.url);
  for (const [{ page }, name, value] of [[tab, "notation", "iccs"], [other, "pieces", "letters"]]) {
    await page.click("#show-settings");
    await page.selectOption(`[name=${name}]`, value);
    await page.keyboard.press("Escape");
  }
  await tab.sees("#board .glyph", "K");
  await page.check("[name=side][value='1']");
  await page.selectOption("[name=clock]", "3+2");
  await page.reload();
  await tab.sees("#board .glyph", "K");
  assert.deepEqual([await page.inputValue("[name=notation]"), await page.inputValue("[name=clock]")], ["iccs", "3+2"]);
  await tab.type("h2e2");
  await tab.sees("#near:has(.side1)", "You");
});

scenario("a suspended engine does not lose on time, and moves when it is told to", {}, async (tab, page, { server }) => {
  await page.clock.install();
  await page.selectOption("[name=clock]", "60+30");
  await page.fill("[name=level]", "20");
  await tab.type("h2e2");
  await page.waitForSelector("#far .clock.running");
  server.child.kill("SIGSTOP");
  await page.clock.fastForward("02:00:00");
  server.child.kill("SIGCONT");
  await page.click("#move-now");
  await tab.sees("#status", "Your move");
  await tab.sees("#far .clock", "60:");
});

scenario("on a phone a message covers nothing, and can be closed", { viewport: { width: 360, height: 640 } }, async (tab, page) => {
  await page.click("#start-match");
  await tab.legalMoves();
  await tab.click("b0", "d1");
  await tab.sees("#notice", "Illegal move");
  const covered = await page.evaluate(() => {
    const { top, bottom } = document.getElementById("notice").getBoundingClientRect();
    const overlaps = (box) => box.height > 0 && box.top < bottom && box.bottom > top;
    return [...document.querySelectorAll("#board, .button")].filter((each) => overlaps(each.getBoundingClientRect())).length;
  });
  assert.equal(covered, 0);
  await tab.doubleClick("#notice button");
  await page.waitForSelector("#notice", { state: "hidden" });
  await tab.sees("#status", "Your move");
  await page.click("#new-match");
  const colour = () => page.locator("#start-match").evaluate((button) => getComputedStyle(button).backgroundColor);
  const atRest = await colour();
  await page.hover("#start-match");
  assert.equal(await colour(), atRest);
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
  await page.click("#moves .variation button");
  await tab.sees("#verdict .headline", "3... P@d1");
  await page.keyboard.press("ArrowLeft");
  await tab.sees("#verdict .headline", "3. P@e3");
  await page.click("#graph", { position: { x: (await page.locator("#graph").boundingBox()).width - 4, y: 20 } });
  assert.deepEqual([await tab.count("#board .piece"), await tab.count("img, b"), tab.errors], [10, 0, []]);
});
