// The position as FEN, and connect-N's threats in words.

import { byId, element, fill } from "../../web/dom.js";
import { state, watch } from "./state.js";
import { say, sideName } from "./text.js";

const fenBox = byId("fen", HTMLInputElement);

/**
 * Rows are counted from 1, so the lowest is odd.
 * @param {number} row
 */
export const parityOf = (row) => say(row % 2 ? "even" : "odd");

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

watch(
  () => [state.node.position, state.preferences],
  () => {
    fenBox.value = state.node.position?.fen ?? "";
    drawThreats();
  },
);

fenBox.onfocus = () => fenBox.select();
