// A line of the engine's as moves to click.

import { element } from "../../web/dom.js";
import { follow } from "./navigation.js";
import { state } from "./state.js";
import { moveName, moveNumber } from "./text.js";
import { numberOf } from "./tree.js";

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
    // The next report may replace the button between a press and its release, so a mouse acts on the press.
    /** @param {PointerEvent} event */
    const onpointerdown = (event) => event.pointerType === "mouse" && event.button === 0 && play();
    return element("button", { className: "step", onpointerdown, onclick: play }, number, moveName(step));
  });
}
