// The user's moves, however they are entered.

import { ask } from "./api.js";
import { advance, startMatch, waitsFor } from "./match.js";
import { conditions } from "./match_form.js";
import { follow } from "./navigation.js";
import { dismiss, explain } from "./notice.js";
import { state, update } from "./state.js";
import { turnAt } from "./tree.js";

export function mayMove() {
  if (state.editor) return false;
  if (state.mode !== "play") return true;
  return state.match ? state.node === waitsFor(false)?.tip : !state.node.position?.outcome;
}

/** @param {Step} step @param {boolean} isAnimated */
function play(step, isAnimated) {
  dismiss();
  if (state.mode !== "play") return follow(state.node, [step], isAnimated);
  // To move is the quickest way to start a game.
  if (!state.match) startMatch({ side: turnAt(state.game, state.node), ...conditions() });
  if (state.match) advance(state.match, step, isAnimated);
}

/**
 * Plays the move that `text` names in any notation, or says why not. Returns whether it was played.
 * @param {string} text
 * @param {boolean} isAnimated
 */
export async function tryText(text, isAnimated = true) {
  const { node } = state;
  if (!mayMove()) return false;
  const step = await ask(state.game, node, "read", text).catch(explain("illegal"));
  if (!step || state.node !== node || !mayMove()) return false;
  play(step, isAnimated);
  return true;
}

/**
 * The legal move from the point `from` to `to`; in connect-N, where `from` is null, into the column of `to`.
 * @param {Point | null} from
 * @param {Point} to
 */
export function legalStep(from, to) {
  /** @param {Route} route */
  const fits = ([start, end]) => (from ? String([start, end]) === String([from, to]) : end[0] === to[0]);
  return state.node.position?.legal.find(({ route }) => fits(route));
}

/** @param {Point | null} from @param {Point} to @param {boolean} isAnimated */
export function tryRoute(from, to, isAnimated = true) {
  if (!mayMove()) return;
  const [step, { columns }] = [legalStep(from, to), state.game.board];
  update({ selected: null });
  if (step) play(step, isAnimated);
  else tryText(from ? [from, to].map(([column, row]) => columns[column] + row).join("") : columns[to[0]], isAnimated);
}
