// The library, editing and the review layer, as the page shows them.

import assert from "node:assert/strict";
import { renameSync, writeFileSync } from "node:fs";

import { CONNECT_GAME, MARKUP, MATE_IN_ONE, XIANGQI_GAME, scenario } from "./scenario.js";
import { Tab } from "./tab.js";

const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const countOf = (pgn) => pgn.split("[Variant ").length - 1;

scenario("games are saved as they change, and can be renamed, deleted, restored and played on", {}, async (tab, page, { server }) => {
  await page.fill("[name=level]", "0");
  await tab.type("h2e2");
  await tab.legalMoves();
  await tab.paste(MATE_IN_ONE);
  await tab.sees("#meaning", "mates in 1");
  await page.fill("#comment", `one\n\n${MARKUP}`);
  await tab.isSaved();

  await page.click("#show-library");
  await page.click(".entry:has-text('Untitled study') .rename");
  await page.fill(".entry input", MARKUP);
  await page.keyboard.press("Enter");
  await tab.sees(".entry .names", MARKUP);
  await page.click(".entry:has-text('Wuxiang level 0') .rename");
  await page.fill(".entry input", "My first game");
  await page.keyboard.press("Enter");
  await tab.doubleClick(".entry:has-text('My first game') .deleteGame");
  await tab.sees("#library .notice", "restore it");
  assert.deepEqual([countOf(server.find()), countOf(server.find("--event", "onerror"))], [1, 1]);
  await page.check("[name=shelf][value=deleted]");
  await page.click(".entry .restore");
  await tab.sees("#library-games", "can be restored from here");
  await page.check("[name=shelf][value=mine]");
  await page.click(".game:has-text('My first game')");
  await tab.sees("#status", "Your move");
  const [{ move, names }] = await tab.steps();
  await tab.type(move);
  await tab.legalMoves();
  await tab.isSaved();
  assert.match(server.find("--red", "you"), new RegExp(`1\\. H2-E2 \\S+ 2\\. ${names[0]} \\S+ \\*`));
  await page.click("#show-library");
  await page.click(".game:has-text('onerror')");
  await tab.sees("#moves", MARKUP);
  assert.deepEqual([await page.inputValue("#comment"), await tab.count("dialog img, main img")], [`one\n\n${MARKUP}`, 0]);
});

scenario("two tabs that change one game keep both versions", {}, async (first, page, { server, context }) => {
  await first.paste(MATE_IN_ONE);
  await page.fill("#comment", "shared");
  await first.isSaved();
  // A new tab needs no secret in its address.
  const second = await Tab.open(context, new URL("/", server.url).href);
  await second.page.click("#show-library");
  await second.page.click(".entry .game");
  await second.sees("#moves", "shared");
  await second.page.fill("#comment", "newer");
  await second.isSaved();
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await first.sees("#moves", "newer");

  await server.kill();
  await page.fill("#comment", "from the first");
  await second.page.fill("#comment", "from the second");
  for (const tab of [first, second]) await tab.sees("#saved", "Not saved");
  await server.start();
  for (const tab of [first, second]) await tab.isSaved();
  assert.deepEqual(server.find().match(/\{.*\}/g).sort(), ["{from the first}", "{from the second}"]);
  assert.equal((await first.count("#notice p")) + (await second.count("#notice p")), 1);
});

scenario("a save that fails is shown, and tried again even after the board has moved on", {}, async (tab, page, { server }) => {
  await tab.paste(MATE_IN_ONE);
  await page.waitForSelector("#comment");
  renameSync(server.library, `${server.library}.away`);
  writeFileSync(server.library, "This is not a database, but it is long enough to be read as one.".repeat(20));
  await page.fill("#comment", "precious");
  await tab.sees("#save-error", "not a wuxiang library");
  await tab.sees("#saved", "Not saved");
  await tab.paste(XIANGQI_GAME);
  await tab.sees("#moves", "R3=2");
  renameSync(`${server.library}.away`, server.library);
  await page.reload();
  await page.click("#show-library");
  await tab.sees(".entry", "Untitled study");
  assert.match(server.find(), /precious/);
});

scenario("without the secret the page shows nothing", {}, async (tab, page, { server, context }) => {
  assert.equal(new URL(page.url()).search, "");
  const stranger = await context.newPage();
  await stranger.goto(new URL("/?token=wrong", server.url).href);
  await stranger.waitForSelector("#offline:has-text('needs the secret')");
  assert.equal(await stranger.locator("#board .frame").count(), 0);
  await Tab.open(context, new URL("/", server.url).href);
});

scenario("imported games are explored by position and player", {}, async (tab, page) => {
  const games = `[Red "上海胡榮華"]\n1. h2e2 h9g7 2. g3g4 i9h9 1-0\n\n[Black "胡榮華"]\n1. c3c4 b9c7 2. b2e2 a9b9 0-1\n\n
    [Red "丙"]\n1. h2e2 h9g7 2. g3g4 c6c5 1/2-1/2\n\n[Red "x"]\n1. b0d1 *`;
  await page.click("#show-library");
  await page.setInputFiles("#import-files", [file("a.pgn", games), file("b.pgn", CONNECT_GAME + CONNECT_GAME), file("c.txt", "nothing")]);
  await tab.sees("#import-report", /added: 4\. Already in the library: 1\. Not readable: 1\..*a\.pgn, game 4.*c\.txt: no game found/);
  await page.fill("[name=words]", "胡荣华 上海");
  await page.waitForFunction(() => document.querySelectorAll(".entry").length === 1);
  await page.click("#library [data-label=close]");

  await page.click("[data-mode=study]");
  await page.click("#explorer-rows button:has-text('C2=5')");
  await page.click("#explorer-rows button:has-text('H8+7')");
  await page.click("#explorer-rows button:has-text('P3+1')");
  await tab.sees("#explorer-rows", /^R9=8250%50%50%P3\+1150%100%$/);
  await page.fill("[name=player]", "胡荣华");
  await page.selectOption("#explorer [name=side]", { index: 1 });
  await tab.sees("#explorer-rows", /^R9=81100%100%$/);
  await page.click("#explorer-games");
  await page.click(".entry .game");
  await tab.sees("#moves [aria-current]", "C8=5");

  await page.fill("[name=player]", "");
  await tab.paste("10/10/10/10/10/10/10/10/10/5P4 b");
  await tab.sees("#explorer-rows", /^e11–$/);
});

scenario("edits are undone and redone, and the moves of a played game stay as they were played", {}, async (tab, page, { server }) => {
  await page.fill("[name=level]", "0");
  await tab.type("h2e2");
  await tab.legalMoves();
  await page.click("#resign");
  await page.click("[data-mode=study]");
  const [played] = await tab.moves();
  const reply = played.split(" ")[1];
  assert.ok(await page.isDisabled("#delete"));
  // The reply is random, so the moves after it are taken from those that are legal.
  const tryAny = async () => {
    const [{ move, names }] = await tab.steps();
    await tab.type(move);
    return names;
  };
  const [[iccs, tried], [, answer]] = [await tryAny(), await tryAny()];
  assert.deepEqual(await tab.moves(), [played, `${reply} ${tried} ${answer}`]);
  await tab.doubleClick("#delete");
  assert.deepEqual(await tab.moves(), [played, `${reply} ${tried}`]);
  await page.fill("#comment", "later work");
  await page.click("#promote");
  await page.click("[data-mode=play]");
  await tab.sees("#moves .result", "0-1");
  await page.click("[data-mode=study]");
  assert.deepEqual([await tab.moves(), await tab.count("#moves .result")], [[`${played} ${tried}`, reply], 0]);
  await tab.isSaved();
  const saved = server.find("--result", "*").replaceAll("\n", " ");
  assert.ok(saved.includes(`{[%result 0-1|resignation]}) 2. ${iccs} {later work} *`), saved);

  for (let edits = 5; edits > 0; edits--) await page.keyboard.press("Control+z");
  assert.deepEqual([await tab.moves(), await page.isDisabled("#undo")], [[played, ""], true]);
  await tab.sees("#moves .result", "0-1");
  await page.click("#redo", { clickCount: 5 });
  await tab.sees("#moves", "later work");

  // The result comes back with its line, after a reload too.
  await page.reload();
  await page.click("#moves .variation .step");
  await page.click("#promote");
  await tab.isSaved();
  assert.match(server.find("--result", "0-1"), /\[Reason "resignation"\][^%]*later work/);
});

scenario("a review that is saved, opened and run again gives the same file", {}, async (tab, page, { server }) => {
  await tab.paste(XIANGQI_GAME.replace("h9h6", "h9h6 $5 {one\n\ntwo} (6... c9e7 {safe})"));
  await tab.sees("#moves", "safe");
  const before = await tab.moves();
  await tab.review();
  const first = await tab.download();
  assert.match(first, /R8\+3 \$5\s+\{\[%eval [\d.]+\] Blunder.*\n one\n \n two\}/);
  assert.equal((await tab.moves())[1], before[1]);

  await tab.isSaved();
  await tab.drop("again.pgn", first);
  await tab.sees("#pick-game", "Encoding");
  await page.waitForSelector("#graph .error.blunder", { state: "attached" });
  assert.equal(await tab.download(), first);
  await tab.review();
  assert.equal(await tab.download(), first);
  await tab.isSaved();
  assert.equal(server.find("--notation", "wxf"), first);
});

scenario("a review that is stopped keeps what is done", {}, async (tab, page, { server }) => {
  // The game is long, so that the review is far from its end when the click comes.
  const rounds = ["a3a4 a6a5 i3i4 i6i5", "c3c4 c6c5 g3g4 g6g5", "b0c2 b9c7 h0g2 h9g7", "a0a1 a9a8 i0i1 i9i8", "c0e2 c9e7 d0e1 d9e8", "b2b4 b7b5 h2h4 h7h5", "a1d1 a8d8 i1f1 i8f8"];
  await tab.paste(`position startpos moves ${rounds.join(" ")}`);
  await page.selectOption("#review-effort", { index: 2 });
  await page.click("#run-review");
  await page.waitForSelector("#moves .move small");
  await page.click("#stop-review");
  await tab.sees("#run-review", "Review again");
  await tab.isSaved();
  const done = await tab.count("#moves .move small");
  assert.ok(done > 0 && done < 28, `${done}`);
  assert.equal(server.find().match(/%eval/g).length, done);
});
