// The position as FEN, Xiangqi's book moves, and connect-N's threats in words.

import { byId, element, fill } from "../../web/dom.js";
import { start } from "./api.js";
import { follow, openGame } from "./navigation.js";
import { explain, notify } from "./notice.js";
import { state, watch } from "./state.js";
import { moveName, say, sideName } from "./text.js";

const fenBox = byId("fen", HTMLInputElement);

/**
 * Rows are counted from 1, so the lowest is odd.
 * @param {number} row
 */
export const parityOf = (row) => say(row % 2 ? "even" : "odd");

/** @param {string} fen */
export function studyFen(fen) {
  /** @param {PlainGame} described */
  const open = (described) => openGame(described, { mode: "study", isFlipped: state.isFlipped && described.board.isXiangqi });
  return start(state.game.variant, fen.trim()).then(open, explain("badPosition"));
}

function drawThreats() {
  const { game, node } = state;
  /** @param {number} side */
  const row = (side) => {
    const own = (node.position?.marks.threats ?? []).filter((threat) => threat[2] === side);
    const names = own.map(([column, row]) => `${game.board.columns[column]}${row + 1} (${parityOf(row)})`);
    const dot = element("span", { className: `dot side${side}`, title: sideName(side) });
    return element("span", {}, dot, names.join(", ") || say("none"));
  };
  byId("threats").hidden = game.board.isXiangqi;
  fill(byId("threats"), element("span", { className: "faint" }, say("threats")), [0, 1].map(row));
}

function drawBook() {
  const { node } = state;
  const entries = node.position?.book ?? [];
  /** @param {BookRow} row */
  const button = ({ step, games, score }) => {
    const percent = score === null ? "–" : `${Math.round(100 * score)}%`;
    const properties = { className: "step", title: say("bookMove", games, percent), onclick: () => follow(node, [step]) };
    return element("button", properties, moveName(step), element("small", {}, `${games} · ${percent}`));
  };
  // The row stays while the next position is being asked for, so that the moves below it keep still.
  if (node.position) byId("book").hidden = entries.length === 0;
  fill(byId("book"), element("span", { className: "faint", title: say("bookSource") }, say("book")), entries.map(button));
}

watch(
  () => [state.node.position, state.preferences],
  () => {
    fenBox.value = state.node.position?.fen ?? "";
    byId("copy-fen", HTMLButtonElement).disabled = !state.node.position;
    drawThreats();
    drawBook();
  },
);

fenBox.onfocus = () => fenBox.select();
byId("fen-form").onsubmit = (event) => {
  event.preventDefault();
  studyFen(fenBox.value);
  fenBox.blur();
};
byId("copy-fen").onclick = () => {
  const fen = state.node.position?.fen ?? "";
  const copied = navigator.clipboard.writeText(fen);
  // If the browser withholds the clipboard, the text is there to be copied by hand.
  copied.then(() => notify(say("copied")), () => notify(fen));
};
