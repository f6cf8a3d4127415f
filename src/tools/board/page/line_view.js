// A line of the engine's as moves to click.

import { element } from "../../web/dom.js";
import { follow } from "./edits.js";
import { state } from "./state.js";
import { moveName, moveNumber } from "./text.js";
import { numberOf } from "./tree.js";

/**
 * The handlers of a button that the next report may replace between a press and its release. A mouse acts on the press.
 * @param {() => void} action
 */
export function onPress(action) {
  /** @param {PointerEvent} event */
  const onpointerdown = (event) => void (event.pointerType === "mouse" && event.button === 0 && action());
  /** @param {MouseEvent} event */
  const onclick = (event) => void ((event.detail === 0 || !("pointerType" in event) || event.pointerType !== "mouse") && action());
  return { onpointerdown, onclick };
}

/**
 * Each button plays `steps` from `start` as far as its own move.
 * @param {TreeNode} start
 * @param {Step[]} steps
 */
export function stepButtons(start, steps) {
  return steps.map((step, index) => {
    const ply = start.ply + index + 1;
    const number = (index === 0 || numberOf(state.game, ply)[1] === 0) && element("small", {}, moveNumber(ply));
    const play = () => follow(start, steps.slice(0, index + 1));
    return element("button", { className: "step", ...onPress(play) }, number, moveName(step));
  });
}
