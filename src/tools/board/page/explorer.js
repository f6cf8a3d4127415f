// The moves that were played in the position on the board: in the library's games, or in the book's.

import { byId, element, fill } from "../../web/dom.js";
import { ask } from "./api.js";
import { follow } from "./edits.js";
import { showLibrary } from "./library.js";
import { state, update, watch } from "./state.js";
import { moveName, say, sideName } from "./text.js";
import { turnAt } from "./tree.js";

const form = byId("explorer-filter", HTMLFormElement);
const [rows, gamesButton] = [byId("explorer-rows"), byId("explorer-games")];
/** A part of the bar that is narrower has no room for its number. */
const LABELLED_SHARE = 0.17;

/** Until the user chooses, it is the library if games have been imported and no book was named. Only Xiangqi has a book. */
function source() {
  return state.game.board.isXiangqi ? (state.explorer.source ?? (state.hasImports && !state.hasOwnBook ? "library" : "book")) : "library";
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {Results} results */
function bar(results) {
  const [first, drawn, second] = results;
  const parts = [first, drawn, second].map((games, index) => {
    const share = games / (first + drawn + second);
    const part = element("span", { className: ["side0", "drawn", "side1"][index] }, share >= LABELLED_SHARE && percent(share));
    part.style.flexGrow = String(games);
    return part;
  });
  return element("span", { className: "results", title: say("results", sideName(0), first, drawn, sideName(1), second) }, parts);
}

/** @param {TreeNode} node @param {BookRow} row @param {Results} [results] */
function row(node, { step, games, score }, results) {
  const cells = [moveName(step), games.toLocaleString("en"), score === null ? "–" : percent(score)].map((text) => element("span", {}, text));
  return element("button", { className: "explored", onclick: () => follow(node, [step]) }, cells, results && bar(results));
}

/** @param {Content[]} moves @param {string} whenEmpty */
function showRows(moves, whenEmpty) {
  fill(rows, moves.length ? moves : element("p", { className: "empty" }, say(whenEmpty))).scrollTop = 0;
}

/** @param {AbortSignal} signal */
async function showLibraryMoves(signal) {
  const { game, node, explorer } = state;
  /** @type {Player | undefined} */
  const player = explorer.name.trim() ? [explorer.side === 1, explorer.name.toWellFormed()] : undefined;
  const { moves, total } = await ask(game, node, "explore", player ?? null, signal);
  const shown = moves.map(({ step, results }) => {
    const finished = sum(results.slice(0, 3));
    const score = finished ? (results[2 * turnAt(game, node)] + results[1] / 2) / finished : null;
    return row(node, { step, games: sum(results), score }, results);
  });
  showRows(shown, sum(total) ? "gamesEndHere" : state.hasImports ? "noGamesHere" : "importToExplore");
  fill(gamesButton, say("showGames", sum(total).toLocaleString("en"))).hidden = !sum(total);
  gamesButton.onclick = () => node.position && showLibrary({ shelf: "played", place: { variant: game.variant, fen: node.position.fen }, player });
}

watch(
  () => [state.mode === "study" && state.node.position, state.explorer, source(), state.hasOwnBook, state.libraryRevision, state.isOnline, state.preferences],
  (signal) => {
    const { game, node, explorer } = state;
    const isBook = source() === "book";
    fill(form.side, [0, 1].map((side) => element("option", { selected: side === explorer.side }, say("asSide", sideName(side)))));
    if (form.player.value !== explorer.name) form.player.value = explorer.name;
    form.source.value = source();
    form.side.disabled = !explorer.name.trim();
    form.player.hidden = form.side.hidden = isBook;
    byId("sources").hidden = !game.board.isXiangqi;
    byId("book-credit").hidden = !isBook || state.hasOwnBook;
    gamesButton.hidden ||= isBook;
    if (state.mode !== "study" || !node.position) return;
    if (isBook) showRows(node.position.book.map((entry) => row(node, entry)), "outOfBook");
    else if (state.isOnline) showLibraryMoves(signal);
  },
);

form.addEventListener("input", () => {
  const chosen = state.game.board.isXiangqi ? form.source.value : state.explorer.source;
  update({ explorer: { source: chosen, name: form.player.value, side: form.side.selectedIndex } });
});
form.addEventListener("submit", (event) => event.preventDefault());
