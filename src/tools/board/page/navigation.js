// Which game, position and mode the page shows.

import { ask } from "./api.js";
import { dismiss } from "./notice.js";
import { learn, revise, state, update, watch } from "./state.js";
import { endOf, fromList, pathTo } from "./tree.js";

const TRANSIENT = { selected: null, hint: null, deeper: null };

/** @param {TreeNode | null | undefined} node @param {boolean} isAnimated */
export function goTo(node, isAnimated = node?.parent === state.node) {
  if (node && node !== state.node) update({ ...TRANSIENT, node, isAnimated });
}

/** The game being played, unless the page has turned to something else. */
export const liveMatch = () => (state.mode === "play" && !state.isChoosingGame ? state.match : null);

/** In Play the moves are those of the match, even if another line has been made the main line. */
function next() {
  const match = liveMatch();
  return match ? pathTo(match.tip)[state.node.ply] : state.node.children[0];
}

export const moves = {
  first: () => goTo(state.game.root),
  back: () => goTo(state.node.parent),
  forward: () => goTo(next()),
  last: () => goTo(liveMatch()?.tip ?? endOf(state.node)),
  flip: () => update({ isFlipped: state.game.board.isXiangqi && !state.isFlipped, isAnimated: false }),
};

/**
 * Goes to the next or previous move that could have been played in place of this one.
 * @param {number} direction
 */
export function branch(direction) {
  const { node } = state;
  if (node.parent && !liveMatch() && !state.retry && !state.lesson) goTo(node.parent.children[node.parent.children.indexOf(node) + direction]);
}

/** @param {Mode} mode */
export function setMode(mode) {
  dismiss();
  if (state.lesson) revise({ ...state.lesson.before, lesson: null });
  goTo(state.retry);
  update({ mode, selected: null, hint: null, editor: null, retry: null, isChoosingGame: false });
  goTo(liveMatch()?.tip);
}

/**
 * Shows a game in place of the present one, which is in the library or on its way there.
 * @param {PlainGame} plain
 * @param {Partial<State>} [changes]
 */
export function openGame(plain, changes) {
  dismiss();
  const game = fromList(plain);
  const blank = { match: null, isChoosingGame: false, editor: null, file: null, reviewTime: null, retry: null, lesson: null, engineFault: null };
  revise({ ...TRANSIENT, ...blank, game, node: game.root, opened: state.opened + 1, isFlipped: false, isAnimated: false, ...changes });
}

/**
 * Has the server say what is legal at `node`, and whether the game is over.
 * @param {TreeNode} [node]
 */
export async function loadPosition(node) {
  if (!node || node.position || !state.isOnline) return;
  const position = await ask(state.game, node, "position", null);
  node.position ??= position;
  learn();
}

watch(() => [state.node, state.isOnline], () => loadPosition(state.node));

// On a narrow screen the buttons that open a game are below the board.
watch(() => [state.opened, Boolean(state.editor)], () => scrollTo(0, 0));
