// Saves each game in the library as soon as it changes. A game stays in `unsaved` until the server has confirmed its
// latest change, even if the board has turned to another.

import { Offline, Refusal, ask } from "./api.js";
import { revise, state, update, watch } from "./state.js";
import { addressOf, nodeAt, toSent } from "./tree.js";

const RETRY_MS = 5000;

/**
 * Each game with its match. Every change makes a new value, by which a save tells whether it has the latest.
 * @type {Map<Game, { match: Match | null }>}
 */
export const unsaved = new Map();

/** @type {Promise<void> | null} */
let saving = null;
let retry = 0;

/** @param {Match | null} match @returns {PlainMatch | null} */
export const plainMatch = (match) => match && { ...match, tip: addressOf(match.tip) };

/** @param {Game} game @param {PlainMatch | null} plain @returns {Match | null} */
export const matchIn = (game, plain) => plain && { ...plain, tip: nodeAt(game, plain.tip) };

/**
 * Notes a change to the game on the board, and saves it.
 * @param {Partial<State>} [changes]
 */
export function keep(changes) {
  revise(changes);
  unsaved.set(state.game, { match: state.match });
  flush();
}

/**
 * The server replaces only a version whose stamp we name. If another tab has saved since, it keeps ours as a copy.
 * @param {Game} game
 * @param {Match | null} match
 */
async function save(game, match) {
  const [{ entry }, stamp] = [game, Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)];
  const bases = entry.stamps;
  // If the answer is lost, the library may have either.
  entry.stamps = [...bases, stamp];
  const play = match && JSON.stringify(plainMatch({ ...match, since: null }));
  const id = await ask(game, game.root, "save", { game: toSent(game), play, bases, stamp });
  if (entry.id !== null && entry.id !== id) update({ copies: state.copies + 1 });
  Object.assign(entry, { id, stamps: [stamp], isDeleted: false });
}

async function saveAll() {
  /** @type {Map<Game, Words>} */
  const refused = new Map();
  const next = () => state.isOnline && [...unsaved].find(([game]) => !refused.has(game));
  for (let due; (due = next()); ) {
    const [game, change] = due;
    try {
      await save(game, change.match);
      if (unsaved.get(game) === change) unsaved.delete(game);
    } catch (error) {
      if (error instanceof Refusal) refused.set(game, error.words);
      else if (!(error instanceof Offline)) throw error;
    }
  }
  update({ saveError: [...refused.values()][0] ?? null });
}

/** Ends when all is saved that can be. */
export function flush() {
  clearTimeout(retry);
  return (saving ??= saveAll().finally(() => {
    saving = null;
    if (unsaved.size && state.isOnline) retry = setTimeout(flush, state.saveError ? RETRY_MS : 0);
  }));
}

watch(() => [state.isOnline], flush);

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
