// Opens games from the library, and follows what another tab does to the one on the board.

import { call } from "./api.js";
import { openGame } from "./navigation.js";
import { matchIn, unsaved } from "./saving.js";
import { state, update } from "./state.js";
import { addressOf, endOf, isReviewed, lineFrom, nodeAt } from "./tree.js";

/** @param {number} id @param {Loaded} loaded */
function show(id, { game, stamp, play, isDeleted }) {
  openGame({ ...game, entry: { id, stamps: [stamp], isDeleted } });
  update({ match: matchIn(state.game, JSON.parse(play ?? "null")) });
}

/**
 * Opens a game at `place`, or else where its work is likely to go on.
 * @param {number} id
 * @param {Place} [place]
 */
export async function loadGame(id, place) {
  const loaded = await call("load", [id, place]);
  show(id, loaded);
  const { game, match } = state;
  update({ isFlipped: game.board.isXiangqi && match?.side === 1 });
  if (loaded.ply !== null) update({ mode: "study", node: lineFrom(game.root)[loaded.ply] });
  else if (match && !match.result) update({ mode: "play", node: match.tip });
  else update({ mode: isReviewed(game) || endOf(game.root).result ? "review" : "study" });
}

/** If the library has a later version of the game on the board, and we have no changes of our own, shows that. */
export async function refresh() {
  const { game, revision } = state;
  const { id, stamps } = game.entry;
  const isIdle = () => state.revision === revision && !unsaved.has(game) && !state.editor && !state.reviewTime && !state.lesson;
  if (id === null || !isIdle()) return;
  const loaded = await call("load", [id, undefined]);
  if (!isIdle()) return;
  game.entry.isDeleted = loaded.isDeleted;
  if (stamps.includes(loaded.stamp)) return update({});
  const [{ isFlipped, file }, address] = [state, addressOf(state.node)];
  show(id, loaded);
  update({ isFlipped, file, node: (state.mode === "play" && state.match?.tip) || nodeAt(state.game, address) });
}

addEventListener("focus", () => state.game && state.isOnline && refresh());
