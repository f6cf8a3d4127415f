// The two players' names and clocks, above and below the board.

import { byId, element, fill } from "../../web/dom.js";
import { timesLeft } from "./match.js";
import { state, watch } from "./state.js";
import { playerName } from "./text.js";
import { turnAt } from "./tree.js";

const LOW_MS = 20_000;

/** @param {number} time */
function clockText(time) {
  const seconds = Math.ceil(time / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * While a clock runs, this is called again each time that its display is due to change.
 * @param {AbortSignal} signal
 */
function draw(signal) {
  const { game, match, node, isFlipped, editor } = state;
  const times = match && timesLeft(match);
  const near = game.board.isXiangqi ? Number(isFlipped) : (match?.side ?? 0);
  const running = match?.since ? turnAt(game, match.tip) : null;
  for (const [id, side] of Object.entries({ near, far: 1 - near })) {
    const className = `clock ${side === running ? "running" : ""} ${times && times[side] < LOW_MS ? "low" : ""}`;
    const clock = times && element("span", { className, role: "timer" }, clockText(times[side]));
    fill(byId(id), element("span", { className: `dot side${side}` }), element("span", { className: "name" }, playerName(side)), clock);
    byId(id).classList.toggle("to-move", !editor && side === turnAt(game, node));
  }
  if (running === null || !times) return;
  const timer = setTimeout(draw, times[running] % 1000 || 1000, signal);
  signal.onabort = () => clearTimeout(timer);
}

watch(() => [state.game, state.match, state.node, state.isFlipped, state.editor, state.preferences], draw);
