// The user's moves, however they are entered.

import { ask } from "./api.js";
import { follow } from "./edits.js";
import { attempt, mayTry } from "./lesson.js";
import { playOwn, startMatch, waitsFor } from "./match.js";
import { chosenOdds, conditions, startChosen } from "./match_form.js";
import { goTo } from "./navigation.js";
import { dismiss, explain, notify } from "./notice.js";
import { state, update } from "./state.js";
import { opponentName, say, sideName } from "./text.js";
import { newNode, turnAt } from "./tree.js";

export function mayMove() {
  const { editor, retry, mode, match, node, isChoosingGame } = state;
  if (editor) return false;
  if (state.lesson) return mayTry();
  if (retry) return node === retry.parent;
  if (mode !== "play") return true;
  return match ? !isChoosingGame && node === waitsFor(false)?.tip : !node.position?.outcome;
}

/** @param {Step} step @param {boolean} isAnimated */
export function play(step, isAnimated) {
  dismiss();
  if (state.lesson) return attempt(step, isAnimated);
  // A try at a better move never joins the tree.
  if (state.retry) return goTo(newNode(state.node, step), isAnimated);
  if (state.mode !== "play") return follow(state.node, [step], isAnimated);
  if (state.match) playOwn(state.match, step, isAnimated);
  else beginWith(step, isAnimated).catch(explain("refused"));
}

/**
 * To move is the quickest way to start a game.
 * @param {Step} step
 * @param {boolean} isAnimated
 */
async function beginWith(step, isAnimated) {
  const { game, node } = state;
  const [turn, isAtOdds] = [turnAt(game, node), game.board.isXiangqi && game.isStandard && !node.parent && chosenOdds()];
  if (isAtOdds) await startChosen(turn);
  else startMatch(conditions(turn));
  if (state.match?.side !== turn) notify(say("engineStarts", sideName(1 - turn), opponentName()));
  // The move may have taken a piece that is now off the board.
  else if (isAtOdds) await tryRoute(step.route[0], step.route[1], isAnimated);
  else await playOwn(state.match, step, isAnimated);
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

/**
 * Plays the move, or says why it is illegal.
 * @param {Point | null} from
 * @param {Point} to
 */
export async function tryRoute(from, to, isAnimated = true) {
  if (!mayMove()) return;
  const { game, node } = state;
  update({ selected: null });
  const { columns } = game.board;
  const text = from ? [from, to].map(([column, row]) => columns[column] + row).join("") : columns[to[0]];
  const step = legalStep(from, to) ?? (await ask(game, node, "read", text).catch(explain("illegal")))?.steps?.[0];
  if (step && state.node === node && mayMove()) play(step, isAnimated);
}
