// Which game, position and mode the page shows.

import { ask } from "./api.js";
import { dismiss, notify } from "./notice.js";
import { restore, snapshot } from "./snapshot.js";
import { learn, revise, state, update, watch } from "./state.js";
import { say } from "./text.js";
import { extend, fromList, lineFrom, promote } from "./tree.js";

const TRANSIENT = { selected: null, hint: null, deeper: null };

/** @param {TreeNode | null | undefined} node @param {boolean} isAnimated */
export function goTo(node, isAnimated = node?.parent === state.node) {
  if (node && node !== state.node) update({ ...TRANSIENT, node, isAnimated });
}

/**
 * Plays `steps` from `start`, as a variation if they are new.
 * @param {TreeNode} start
 * @param {Step[]} steps
 * @param {boolean} [isAnimated]
 */
export function follow(start, steps, isAnimated) {
  goTo(extend(start, steps), isAnimated);
  revise();
}

/** The game being played, unless the page has turned to something else. */
export const liveMatch = () => (state.mode === "play" && !state.isChoosingMatch ? state.match : null);

export const moves = {
  first: () => goTo(state.game.root),
  back: () => goTo(state.node.parent),
  forward: () => state.node !== liveMatch()?.tip && goTo(state.node.children[0]),
  last: () => goTo(liveMatch()?.tip ?? lineFrom(state.node).at(-1)),
  flip: () => update({ isFlipped: state.game.board.isXiangqi && !state.isFlipped, isAnimated: false }),
};

/**
 * Goes to the next or previous move that could have been played in place of this one.
 * @param {number} direction
 */
export function branch(direction) {
  const { node } = state;
  if (node.parent) goTo(node.parent.children[node.parent.children.indexOf(node) + direction]);
}

/** @param {Mode} mode */
export function setMode(mode) {
  update({ mode, selected: null, hint: null, editor: null, retry: null, isChoosingMatch: false });
  const match = liveMatch();
  if (!match) return;
  promote(match.tip);
  goTo(match.tip);
  revise();
}

/**
 * Says `phrase`, with a button that brings back the state as it is now, its clock stopped.
 * @param {string} phrase
 */
export function offerUndo(phrase) {
  const saved = snapshot();
  const undo = () => restore({ ...saved, launch: state.launch, editor: null, match: saved.match && { ...saved.match, since: null } });
  notify(say(phrase), { undo });
}

/**
 * Shows the game that the server has `described`, in place of the present one.
 * @param {PlainGame} described
 * @param {Partial<State>} [changes]
 */
export function openGame(described, changes) {
  const old = state.game;
  if (old && (old.root.children.length || (!old.isStandard && old.fen !== described.fen))) offerUndo("replaced");
  else dismiss();
  const [game] = fromList(described);
  const blank = { match: null, isChoosingMatch: false, editor: null, file: null, reviewTime: null, retry: null };
  revise({ ...TRANSIENT, ...blank, game, node: game.root, isFlipped: false, isAnimated: false, ...changes });
}

/**
 * Has the server say what is legal at `node`, and whether the game is over.
 * @param {TreeNode} [node]
 */
export async function loadPosition(node) {
  if (!node || node.position || !state.isOnline) return;
  node.position = await ask(state.game, node, "position", null);
  learn();
}

watch(() => [state.node, state.isOnline], () => loadPosition(state.node));
