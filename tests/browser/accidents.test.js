// Two tabs edit at random while the pages are reloaded and the server is killed. Nothing may be lost.
// WUXIANG_SEED and WUXIANG_ACTIONS choose another or a longer run.

import assert from "node:assert/strict";

import { CONNECT_GAME, MATE_IN_ONE, XIANGQI_GAME, scenario } from "./scenario.js";
import { IS_FIREFOX } from "./support.js";
import { Tab } from "./tab.js";

const SEED = Number(process.env.WUXIANG_SEED ?? 1);
const ACTIONS = Number(process.env.WUXIANG_ACTIONS ?? 150);

/** Lehmer's generator. Returns a function that picks from a list. */
function picker(seed) {
  let state = (seed * 7919) % 0x7fffffff;
  return (list) => list[(state = (state * 48271) % 0x7fffffff) % list.length];
}

/** What a tab shows: whether its game is saved, its legal moves, and its work as each line and each note. */
function look(page) {
  return page.evaluate(async () => {
    const [{ state }, { pathTo, subtree }] = await Promise.all(["state", "tree"].map((name) => import(`/board/page/${name}.js`)));
    const lineOf = (node) => [state.game.fen, ...pathTo(node).map(({ move }) => move)].join(" ");
    const work = subtree(state.game.root).flatMap((node) => [lineOf(node), ...(node.comment.match(/note\d+;/g) ?? [])]);
    const columns = state.game.board.isXiangqi ? null : state.game.board.columns;
    return { work, status: document.getElementById("saved").className, routes: state.node.position?.legal.map(({ route }) => route) ?? [], columns };
  });
}

/** The same for the whole library, asked of the server and not of a page. */
async function workInLibrary(server) {
  const headers = { Authorization: `Bearer ${new URL(server.url).searchParams.get("token")}`, Connection: "close" };
  const call = async (body) => (await fetch(new URL("/api", server.url), { method: "POST", headers, body: JSON.stringify(body) })).json();
  const work = new Set(server.find().match(/note\d+;/g));
  for (const { id } of await call({ search: { shelf: "all", text: "", limit: 10_000 } })) {
    const { game } = await call({ load: [id, null] });
    const lines = [game.fen];
    for (const { parent, move } of game.nodes) lines.push(`${lines[parent]} ${move}`);
    for (const line of lines) work.add(line);
  }
  return work;
}

scenario(`random edits, double clicks, reloads and kills lose nothing (seed ${SEED})`, { skip: IS_FIREFOX && "it is long, and one browser is enough" }, async (first, _, { server, context }) => {
  const [tabs, pick] = [[first, await Tab.open(context, server.url)], picker(SEED)];
  /** What a page has shown as saved, what was typed at all, and what the user has removed on purpose. */
  const [saved, typed, removed] = [new Set(), new Set(), new Set()];
  let [tab, isRunning] = [first, true];

  const missing = (wanted, found) => [...wanted].filter((item) => !found.has(item) && !removed.has(item));
  // The page may change between a look and a click, so this clicks whatever is there by then, as a person would.
  const press = async (selector, clickCount = 1) => {
    const box = await tab.page.evaluate((selector) => document.querySelector(selector)?.getBoundingClientRect().toJSON(), selector);
    if (box?.width) await tab.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2, { clickCount });
  };
  const removing = (selector) => async () => {
    const before = (await look(tab.page)).work;
    await press(selector, pick([1, 2]));
    const after = (await look(tab.page)).work;
    for (const item of before) if (!after.includes(item)) removed.add(item);
  };
  const move = async () => {
    const { routes, columns } = await look(tab.page);
    const route = pick(routes) ?? [];
    await tab.click(...route.filter(Boolean).map(([column, row]) => (columns?.[column] ?? "abcdefghi"[column]) + row));
  };
  const comment = async () => {
    if (!(await tab.page.isVisible("#comment"))) await press("[data-mode=study]");
    const note = `note${typed.size};`;
    await tab.page.evaluate((note) => {
      const box = document.getElementById("comment");
      box.value += `${note}\n\n`;
      for (const type of ["input", "blur"]) box.dispatchEvent(new Event(type));
    }, note);
    typed.add(note);
  };
  const kill = async () => {
    await server.kill();
    isRunning = false;
    const notes = [...saved].filter((item) => typed.has(item));
    assert.deepEqual(missing(notes, new Set(server.find().match(/note\d+;/g))), []);
  };
  const restart = async () => {
    await server.start();
    isRunning = true;
    assert.deepEqual(missing(saved, await workInLibrary(server)), []);
    for (const { page } of tabs) await page.waitForSelector("#offline", { state: "hidden" });
  };
  const reload = async () => {
    if (!isRunning) await restart();
    await tab.page.reload();
    await tab.page.waitForSelector("#board .frame");
  };
  const openLatest = async () => {
    if (!isRunning) return;
    await tab.page.click("#show-library");
    await tab.page.waitForSelector("#library-games > *");
    await press(".entry .game", pick([1, 2]));
    await tab.page.keyboard.press("Escape");
  };
  const changeTab = async () => {
    tab = tabs.find((other) => other !== tab);
    await tab.page.bringToFront();
  };
  const actions = [
    ...[move, move, move, move, comment, comment, comment, comment, changeTab, changeTab, reload, openLatest],
    ...["#delete", "#undo", "#redo", "#take-back"].map(removing),
    ...["#back", "#promote", "#resign", "#start-match"].map((selector) => () => press(selector, pick([1, 2]))),
    () => press(`[data-mode=${pick(["play", "study", "study", "review"])}]`),
    () => tab.paste(pick([MATE_IN_ONE, XIANGQI_GAME, CONNECT_GAME])),
    () => (isRunning ? comment().then(kill) : restart()),
  ];

  await first.page.bringToFront();
  for (let count = 0; count < ACTIONS; count++) {
    await pick(actions)();
    const { status, work } = await look(tab.page);
    if (status === "saved") for (const item of work) saved.add(item);
  }
  if (!isRunning) await restart();
  for (const { page } of tabs) await page.waitForFunction(async () => (await import("/board/page/saving.js")).flush().then(() => true));
  await kill();
  await restart();
  assert.deepEqual(missing(typed, await workInLibrary(server)), []);
  assert.ok(missing(saved, new Set()).length > ACTIONS / 10, "the run has too little work in it to show anything");
  assert.deepEqual(tabs[1].errors, []);
});
