// The tabs, the buttons under the moves, and the keyboard.

import { all, byId, within } from "../../web/dom.js";
import { currentAnalysis, toggleAnalysis } from "./analysis.js";
import { follow, replay } from "./edits.js";
import { hint, moveNow, takeBack } from "./match.js";
import { tryRoute } from "./moving.js";
import { branch, moves, setMode } from "./navigation.js";
import { dismiss } from "./notice.js";
import { state, update, watch } from "./state.js";


const DOUBLE_CLICK = { ms: 400, pixels: 8 };
const tabs = all("[data-mode]");

function playBest() {
  const best = currentAnalysis()?.lines[0].steps[0];
  if (best) follow(state.node, [best]);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: moves.back,
  ArrowRight: moves.forward,
  ArrowUp: () => branch(-1),
  ArrowDown: () => branch(1),
  Home: moves.first,
  End: moves.last,
  Escape: () => {
    dismiss();
    update({ selected: null, hint: null });
  },
  " ": playBest,
  "?": () => byId("settings", HTMLDialogElement).showModal(),
  f: moves.flip,
  h: hint,
  l: () => state.mode === "study" && toggleAnalysis(),
  m: () => byId("typed").focus(),
  n: moveNow,
  u: takeBack,
};

/** @param {KeyboardEvent} event */
function actionOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const { board } = state.game;
  const letter = key.toLowerCase();
  if (altKey) return null;
  if (ctrlKey || metaKey) {
    const isEdit = state.mode !== "play" && !state.retry && !state.lesson && ["z", "y"].includes(letter);
    return isEdit && (() => replay(letter === "y" || shiftKey ? "redo" : "undo"));
  }
  const column = board.isXiangqi ? -1 : [..."1234567890"].slice(0, board.columns.length).indexOf(key);
  return column >= 0 ? () => tryRoute(null, [column, 0]) : (KEYS[key] ?? KEYS[letter]);
}

document.onkeydown = (event) => {
  const { key } = event;
  if (key === "Escape") within(event, "input, textarea")?.blur();
  const isTaken = within(event, "form input, textarea, select") || (key === " " && within(event, "button, summary, input"));
  const action = state.game && !state.editor && !isTaken && !document.querySelector("dialog[open]") && actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
};

// After a click with the mouse, the keys are for the board again.
document.addEventListener("click", (event) => event.detail > 0 && !within(event, "dialog") && within(event, "button, [type=checkbox], [type=radio]")?.blur());

let lastClick = { timeStamp: -Infinity, clientX: 0, clientY: 0 };

/**
 * Not every browser counts taps in `detail`.
 * @param {MouseEvent} event
 */
function isSecondClick({ detail, timeStamp, clientX, clientY }) {
  const isNear = Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < DOUBLE_CLICK.pixels;
  const isSoon = timeStamp - lastClick.timeStamp < DOUBLE_CLICK.ms;
  lastClick = { timeStamp, clientX, clientY };
  return detail > 1 || (detail === 1 && isNear && isSoon);
}

// The second click of a double click must not delete again, or press what has come under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (!isSecondClick(event) || !within(event, ".once")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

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
