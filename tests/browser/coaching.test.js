// Lessons, odds, exports and another program's engine on the board.

import assert from "node:assert/strict";

import { MATE_IN_ONE, scenario } from "./scenario.js";

/** Red misses a mate in two by a2f2, and is two horses down otherwise. */
const MISSED_MATE = '[Red "You"]\n[ECCO "A00"]\n[FEN "1nn2k3/9/9/9/7r1/9/9/R8/9/4K4 w - - 0 30"]\n30. a2a1 {hm} *';
const FAIRY = "/usr/games/fairy-stockfish";

scenario("a missed win becomes a puzzle that answers each try, and the game is saved in other formats", {}, async (tab, page, { server }) => {
  await tab.paste(MISSED_MATE);
  await page.click("#learn");
  await tab.sees("#lesson", /Red to move and win.*The game went R9-1/);
  await tab.type("e0d0");
  await tab.sees("#lesson", /That is not the move.*Black answers/);
  await page.click("#lesson .tryAgain");
  await tab.type("a2f2");
  await tab.sees("#lesson", "Go on");
  await tab.sees("#moves", "R8=6");
  await tab.type("f2f5");
  await tab.sees("#lesson", "Solved");
  await page.click("#lesson .nextPuzzle");
  await tab.sees("#lesson", "first try: 0 of 1");
  await page.click("#end-lesson");
  await tab.sees("#moves", "hm");
  assert.equal(server.find(), "");

  assert.match(await tab.download("dhtmlxq"), /\[DhtmlXQ_comment1\]hm/);
  await tab.sees("#notice", "the tag ECCO is left out");
  assert.equal((await tab.download("svg")).match(/class="piece /g).length, 6);

  await page.fill("#comment", "mine");
  await page.click("#show-library");
  await page.click("#learn-all");
  await tab.sees("#lesson", "Red to move and win");
  await page.click("#lesson .showAnswer");
  assert.deepEqual(await tab.moves(), ["R9=4 R8=6 R4+3", ""]);
});

scenario("the engine gives odds of pieces or of moves", {}, async (tab, page, { server }) => {
  await page.fill("[name=level]", "0");
  await page.selectOption("[name=odds]", "horse");
  await tab.type("h2e2");
  await tab.legalMoves();
  await tab.isSaved();
  assert.match(server.find(), /\[Handicap "One horse"\][^]*\[FEN "rnbakab1r\/[^]*1\. H2-E2/);
  await page.click("#new-match");
  await page.selectOption("[name=odds]", "twoMoves");
  await page.click("#start-match");
  await tab.sees("#reason", "2 moves in a row");
  await tab.type("h2h6");
  await tab.sees("#notice", "may not cross the river");
  await tab.type("h2e2");
  await page.waitForSelector("#reason:empty", { state: "attached" });
  await tab.type("h0g2");
  await tab.legalMoves();
  await tab.isSaved();
  assert.match(server.find(), /1C2C4\/9\/RNBAKABNR w[^]*1\. H0-G2 \S+ \*/);
});

scenario("Fairy-Stockfish is compared, reviews a game, and plays one to its end", { flags: () => ["--engine", FAIRY] }, async (tab, page, { server }) => {
  await tab.paste(MATE_IN_ONE);
  await tab.sees("#external", /Fairy-Stockfish[^]*#1/);
  await tab.paste(MISSED_MATE);
  await page.selectOption("#reviewer", "external");
  await tab.review();
  await page.keyboard.press("End");
  await tab.sees("#verdict", "It misses a mate in 2.");

  await page.keyboard.press("Home");
  await page.click("[data-mode=study]");
  await page.click("#play-from-here");
  await page.selectOption("[name=opponent]", "external");
  await page.check("[name=side][value='1']");
  await page.click("#start-match");
  await tab.legalMoves();
  await tab.type("h5f5");
  await tab.sees("#status", /^Fairy-Stockfish.* wins$/);
  await tab.isSaved();
  assert.match(server.find("--red", "fairy"), /A2-F2 H5-F5 31\. F2-F5 1-0/);
});
