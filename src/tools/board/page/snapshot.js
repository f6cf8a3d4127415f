// What this tab shows, and the games that it has not yet saved, kept through a reload.

import { matchIn, plainMatch, unsaved } from "./saving.js";
import { secret } from "./secret.js";
import { revise, state, watch } from "./state.js";
import { recall, remember } from "./storage.js";
import { addressOf, fromList, nodeAt, toList } from "./tree.js";

/** It changes with the form of a snapshot, since a tab may outlast an update. */
const KEY = "snapshot 2";
/** @type {(keyof State)[]} */
const PLAIN_FIELDS = ["mode", "isFlipped", "isChoosingGame", "isAnalysing", "showsAnswers", "explorer", "editor", "file", "reviewTime", "launch"];
const DELAY_MS = 500;

/** @param {Game} game @param {Match | null} match @returns {KeptGame} */
const kept = (game, match) => ({ game: toList(game), match: plainMatch(match), isUnsaved: unsaved.has(game) });

function takeSnapshot() {
  // A reload ends a lesson.
  const shown = { ...state, ...state.lesson?.before };
  const { game, match, node, retry } = shown;
  if (!game) return;
  const others = [...unsaved].filter(([other]) => other !== game).map(([other, change]) => kept(other, change.match));
  const fields = Object.fromEntries(PLAIN_FIELDS.map((name) => [name, shown[name]]));
  /** @type {Snapshot} */
  const snapshot = { secret: secret(), fields, id: game.entry.id, games: [kept(game, match), ...others], node: addressOf(node), retry: retry && addressOf(retry) };
  // A game that is too large for the browser is loaded from the library instead.
  if (!remember("sessionStorage", KEY, snapshot)) remember("sessionStorage", KEY, { ...snapshot, games: [] });
}

/** Takes up what this tab had before it was reloaded. Returns the id of its game, if that has still to be loaded. */
export function resume() {
  /** @type {Snapshot | null} */
  const snapshot = recall("sessionStorage", KEY);
  if (!snapshot) return null;
  // In another library the same id is another game.
  const isSameLibrary = snapshot.secret === secret();
  const [shown] = snapshot.games.map(({ game: plain, match: play, isUnsaved }) => {
    const game = fromList(isSameLibrary ? plain : { ...plain, entry: undefined });
    const match = matchIn(game, play);
    if (isUnsaved) unsaved.set(game, { match });
    return { game, match };
  });
  if (!shown) {
    revise({ launch: snapshot.fields.launch });
    return isSameLibrary ? snapshot.id : null;
  }
  const retry = nodeAt(shown.game, snapshot.retry ?? []);
  revise({ ...snapshot.fields, ...shown, node: nodeAt(shown.game, snapshot.node), retry: retry.parent && retry });
  return null;
}

addEventListener("pagehide", takeSnapshot);
// A tab that crashes or is discarded gets no `pagehide`.
watch(
  () => [state.revision, state.node, state.match, unsaved.size, ...PLAIN_FIELDS.map((name) => state[name])],
  (signal) => {
    const timer = setTimeout(takeSnapshot, DELAY_MS);
    signal.onabort = () => clearTimeout(timer);
  },
);
