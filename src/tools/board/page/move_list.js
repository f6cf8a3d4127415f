// The moves: the main line in two columns, broken by its comments and variations.

import { byId, element, fill } from "../../web/dom.js";
import { goTo, liveMatch } from "./navigation.js";
import { state, watch } from "./state.js";
import { GRADES, glyphOf, markOf, moveName, moveNumber, say, scoreText } from "./text.js";
import { endOf, isFirstChild, lineAfter, numberOf, pathTo } from "./tree.js";

const list = byId("moves");
/** @type {Map<TreeNode, HTMLElement>} */
const buttons = new Map();

/** @param {string} text */
const commentOf = (text) => text && element("span", { className: "comment" }, text);
/** @param {TreeNode} node */
const alternativesTo = (node) => (node.parent && isFirstChild(node) ? node.parent.children.slice(1) : []);

/** @param {MoveNode} node @param {string} className @param {Content} before @param {Content} [after] */
function moveButton(node, className, before, after) {
  const name = element("span", { className: GRADES.get(glyphOf(node)) ?? "" }, moveName(node), markOf(node));
  const button = element("button", { className, tabIndex: -1, onclick: () => goTo(node) }, before, name, after);
  buttons.set(node, button);
  return button;
}

/** @param {MoveNode} first @returns {HTMLElement} */
function variation(first) {
  const parts = [first, ...lineAfter(first)].map((node) => {
    const isNumbered = node === first || numberOf(state.game, node.ply)[1] === 0 || alternativesTo(node.parent).length > 0;
    const button = moveButton(node, "step", isNumbered && element("small", {}, moveNumber(node.ply)));
    return [commentOf(node.preface), button, commentOf(node.comment), node.result && element("strong", {}, node.result[0]), ...(node === first ? [] : alternativesTo(node).map(variation))];
  });
  return element("div", { className: "variation" }, parts);
}

function draw() {
  const [{ game, mode }, match] = [state, liveMatch()];
  /** @type {Content[]} */
  const cells = [game.root.comment && element("div", { className: "aside" }, commentOf(game.root.comment))];
  let isRowOpen = false;
  buttons.clear();
  for (const node of match ? pathTo(match.tip) : lineAfter(game.root)) {
    const [number, side] = numberOf(game, node.ply);
    if (!isRowOpen) cells.push(element("span", { className: "number" }, number), side === 1 && element("span", { className: "gap" }, "…"));
    cells.push(moveButton(node, "move", null, mode === "review" && node.review && element("small", {}, scoreText(node.review.score))));
    const remarks = match ? [] : [commentOf(node.preface), commentOf(node.comment), ...alternativesTo(node).map(variation)].filter(Boolean);
    if (remarks.length) cells.push(element("div", { className: "aside" }, remarks));
    isRowOpen = side === 0 && !remarks.length;
  }
  const result = (match?.tip ?? endOf(game.root)).result?.[0];
  if (!buttons.size) cells.push(element("p", { className: "empty" }, say(game.board.isXiangqi ? "noMoves" : "noDrops")));
  else if (result) cells.push(element("p", { className: "result" }, result));
  fill(list, cells);
}

function markCurrent() {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = buttons.get(state.node);
  button?.setAttribute("aria-current", "true");
  // `scrollIntoView` would scroll the page too, and on a phone take the board out of sight.
  const [top, margin] = [button?.offsetTop ?? 0, list.clientHeight / 3];
  list.scrollTop = Math.min(Math.max(list.scrollTop, top + margin + 30 - list.clientHeight), top - margin);
}

watch(() => [state.revision, state.mode, state.isChoosingGame, state.preferences], draw);
watch(() => [state.revision, state.mode, state.isChoosingGame, state.preferences, state.node], markCurrent);
