// The tabs, the buttons under the moves, and the keyboard.

import { all, byId, within } from "../../web/dom.js";
import { currentAnalysis, toggleAnalysis } from "./analysis.js";
import { hint, takeBack } from "./match.js";
import { tryRoute, tryText } from "./moving.js";
import { branch, follow, moves, setMode } from "./navigation.js";
import { state, update, watch } from "./state.js";

const typed = byId("typed", HTMLInputElement);

const tabs = all("[data-mode]");

function playBest() {
  const best = currentAnalysis()?.lines[0].steps[0];
  if (best) follow(state.node, [best]);
}

/**
 * The column with this number, counted from 1, in connect-N.
 * @param {string} text
 */
const columnNumbered = (text) => !state.game.board.isXiangqi && /^\d+$/.test(text) && state.game.board.columns[Number(text) - 1];

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: moves.back,
  ArrowRight: moves.forward,
  ArrowUp: () => branch(-1),
  ArrowDown: () => branch(1),
  Home: moves.first,
  End: moves.last,
  Escape: () => update({ selected: null, hint: null }),
  " ": playBest,
  "?": () => byId("settings", HTMLDialogElement).showModal(),
  f: moves.flip,
  h: hint,
  l: () => state.mode === "study" && toggleAnalysis(),
  m: () => typed.focus(),
  u: takeBack,
};

document.onkeydown = (event) => {
  const { key } = event;
  if (key === "Escape") within(event, "input, textarea")?.blur();
  const isTaken = within(event, "input:not([type=checkbox]), textarea, select, dialog") || (key === " " && within(event, "button, summary, input"));
  if (!state.game || state.editor || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  const number = key === "0" ? "10" : key;
  const action = columnNumbered(number) ? () => tryRoute(null, [Number(number) - 1, 0]) : (KEYS[key] ?? KEYS[key.toLowerCase()]);
  if (!action) return;
  event.preventDefault();
  action();
};

// After a click with the mouse, Space is to play the best move and not to press that button again.
document.addEventListener("click", (event) => event.detail > 0 && within(event, "button, [type=checkbox]")?.blur());

byId("typed-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = typed.value.trim();
  if (text && (await tryText(columnNumbered(text) || text))) typed.value = "";
};
for (const [id, action] of Object.entries(moves)) byId(id).onclick = action;
for (const tab of tabs) tab.onclick = () => setMode(/** @type {Mode} */ (tab.dataset.mode));

watch(
  () => [state.mode, state.game],
  () => {
    document.body.dataset.showing = state.mode;
    for (const tab of tabs) tab.ariaPressed = String(tab.dataset.mode === state.mode);
    byId("flip").hidden = !state.game.board.isXiangqi;
  },
);
