// The state as plain data: to undo with, and to outlast a reload. Session storage is the tab's own.

import { notify } from "./notice.js";
import { revise, state, watch } from "./state.js";
import { say } from "./text.js";
import { fromList, toList } from "./tree.js";

const KEY = "wuxiang-1";
/** @type {(keyof State)[]} */
const PLAIN_FIELDS = ["mode", "isFlipped", "isChoosingMatch", "isAnalysing", "editor", "file", "reviewTime", "launch"];
const SAVE_DELAY_MS = 500;

/** @returns {Snapshot} */
export function snapshot() {
  const [game, numbers] = toList(state.game);
  return {
    ...Object.fromEntries(PLAIN_FIELDS.map((name) => [name, state[name]])),
    game,
    node: numbers.get(state.node) ?? 0,
    retry: state.retry ? numbers.get(state.retry) : undefined,
    match: state.match && { ...state.match, tip: numbers.get(state.match.tip) ?? 0 },
  };
}

/** @param {Snapshot} saved */
export function restore(saved) {
  const [game, nodes] = fromList(saved.game);
  const match = saved.match && { ...saved.match, tip: nodes[saved.match.tip] };
  const retry = nodes[saved.retry ?? 0];
  revise({ ...saved, game, match, node: nodes[saved.node], retry: retry.parent && retry, selected: null, hint: null });
}

/** Takes up what this tab had before it was reloaded, if anything. */
export function resume() {
  try {
    if (sessionStorage[KEY]) restore(JSON.parse(sessionStorage[KEY]));
  } catch (error) {
    console.warn("The saved game cannot be read.", error);
  }
}

let hasWarned = false;

function save() {
  try {
    if (state.game) sessionStorage[KEY] = JSON.stringify(snapshot());
    hasWarned = false;
  } catch {
    if (!hasWarned) notify(say("notKept"), { isError: true });
    hasWarned = true;
  }
}

addEventListener("pagehide", save);
// A tab that crashes or is discarded gets no `pagehide`.
watch(
  () => [state.revision, state.node, state.match, ...PLAIN_FIELDS.map((name) => state[name])],
  (signal) => {
    const timer = setTimeout(save, SAVE_DELAY_MS);
    signal.onabort = () => clearTimeout(timer);
  },
);
