// A game against the engine.

import { Refusal, ask } from "./api.js";
import { sealMatch } from "./edits.js";
import { goTo, liveMatch, loadPosition, openGame } from "./navigation.js";
import { explain, notify } from "./notice.js";
import { extraMoves, mayBeExtra, redAgain } from "./odds.js";
import { withTags } from "./result.js";
import { keep } from "./saving.js";
import { revise, state, update, watch } from "./state.js";
import { resultText, say } from "./text.js";
import { attach, detach, newNode, pathTo, subtree, tag, turnAt } from "./tree.js";
import { WORDS } from "./words.js";

const FULL_LEVEL = 20;
/** An answer that came at once would be hard to follow. It is not held back in time trouble. */
const LEAST_THOUGHT_MS = 350;
const TIME_TROUBLE_MS = 20_000;

/** @param {Partial<Match>} changes */
const change = (changes) => update({ match: state.match && { ...state.match, ...changes } });
/** @param {Match} match */
const turn = (match) => turnAt(state.game, match.tip);

/**
 * The match, if it goes on and waits for `isEngine` or else for the user.
 * @param {boolean} isEngine
 */
export function waitsFor(isEngine) {
  const match = liveMatch();
  return match && !match.result && !match.tip.position?.outcome && (turn(match) !== match.side) === isEngine ? match : null;
}

/**
 * Starts from the game that the server has `described`, or else from the position on the board.
 * @param {Conditions} conditions
 * @param {PlainGame | null} [described]
 */
export function startMatch({ side, level, clock, external, odds, extra = extraMoves(odds) }, described) {
  const [{ variant, fen, side: first, board, pieces }, opening] = [described ?? state.game, described ? [] : pathTo(state.node)];
  const names = ["You", external ?? `Wuxiang level ${level}`];
  const tags = withTags([], {
    Event: "wuxiang board",
    Date: new Date().toLocaleDateString("sv").replaceAll("-", "."),
    [board.isXiangqi ? "Red" : "White"]: names[side],
    Black: names[1 - side],
    TimeControl: clock && `${clock.initial / 1000}+${clock.increment / 1000}`,
    Handicap: odds && WORDS[odds][0],
    RepetitionRule: described ? null : tag(state.game, "RepetitionRule"),
  });
  openGame({ variant, fen, side: first, board, pieces, tags, comment: "", review: null, nodes: [] });
  const { game } = state;
  const tip = opening.reduce((/** @type {TreeNode} */ node, step) => attach(newNode(node, step)), game.root);
  const remaining = clock && [clock.initial, clock.initial];
  const match = { side, level, clock, external, odds, extra, remaining, since: null, tip, firstPly: tip.ply, result: null };
  revise({ match, node: tip, mode: "play", isFlipped: game.board.isXiangqi && side === 1 });
}

/**
 * Each side's time at this moment.
 * @param {Match} match
 * @param {number} most The most to take off the side to move.
 */
export function timesLeft(match, most = Infinity) {
  const { remaining, since } = match;
  const spent = since ? Math.min(most, Math.max(0, Date.now() - since)) : 0;
  return remaining && remaining.map((time, side) => Math.max(0, time - (side === turn(match) ? spent : 0)));
}

/**
 * The times to stop the clock at. The engine pays only for what it reports with its move, since the page cannot tell
 * its thinking from a server that is suspended.
 * @param {Match} match
 */
const stoppedTimes = (match) => timesLeft(match, turn(match) === match.side ? Infinity : 0);

/** @param {Match} match @param {Step} step @param {boolean} isAnimated @param {number} [spent] */
export function advance(match, step, isAnimated, spent) {
  const increment = match.clock?.increment ?? 0;
  const remaining = timesLeft(match, spent)?.map((time, side) => time + (side === turn(match) ? increment : 0)) ?? null;
  const next = attach({ ...newNode(match.tip, step), clocks: remaining }, 0);
  change({ tip: next, remaining, since: null, isHurried: false });
  goTo(next, isAnimated);
  keep();
}

/**
 * Plays the user's move, which may be an extra one at odds.
 * @param {Match} match
 * @param {Step} step
 * @param {boolean} isAnimated
 */
export async function playOwn(match, step, isAnimated) {
  if (!match.extra) return advance(match, step, isAnimated);
  if (!mayBeExtra(step)) return notify(say("badExtraMove"), "error");
  const described = await redAgain(state.game, newNode(match.tip, step)).catch(explain("illegal"));
  if (described && state.match === match) startMatch({ ...match, extra: match.extra - 1 }, described);
}

/** @param {Ending | null} result */
function setResult(result) {
  const { match } = state;
  if (!match) return;
  match.tip.result = result ? [resultText(result), result.reason, ""] : undefined;
  change({ result, remaining: stoppedTimes(match), since: null });
  keep({ selected: null, hint: null });
}

export const resign = () => state.match && setResult({ winner: 1 - state.match.side, reason: "resignation" });

export const moveNow = () => waitsFor(true) && change({ isHurried: true });

/**
 * The user's latest move.
 * @param {Match} match
 */
export function lastOwnMove({ tip, side, firstPly }) {
  return pathTo(tip).findLast((node) => node.ply > firstPly && turnAt(state.game, node) !== side);
}

/** Whether the user has. @param {Match} match */
export const hasResigned = ({ result, side }) => result?.reason === "resignation" && result.winner !== side;

/** Takes back the user's resignation, or else the user's latest move. */
export function takeBack() {
  const match = liveMatch();
  if (match && hasResigned(match)) return setResult(null);
  const own = match && lastOwnMove(match);
  if (!own) return;
  const [{ clock, firstPly }, tip] = [match, own.parent];
  setResult(null);
  // Moves that the user has written about stay as a variation.
  if (!subtree(own).some((node) => node.comment || node.children.length > 1)) detach(own);
  const remaining = clock && (tip.ply === firstPly ? [clock.initial, clock.initial] : (tip.clocks ?? match.remaining));
  change({ tip, remaining, isHurried: false });
  update({ engineFault: null });
  sealMatch();
  goTo(tip);
  keep();
}

export async function hint() {
  const tip = waitsFor(false)?.tip;
  if (!tip) return;
  goTo(tip);
  const step = (await ask(state.game, tip, "choose", { level: FULL_LEVEL, isHint: true }).catch(explain("refused")))?.step;
  if (step && state.node === tip) update({ hint: step.route });
}

watch(() => [state.match?.tip, state.isOnline], () => loadPosition(state.match?.tip));

watch(
  () => [state.match?.tip.position?.outcome],
  () => state.match?.tip.position?.outcome && !state.match.result && setResult(state.match.tip.position.outcome),
);

watch(
  () => [state.isOnline && waitsFor(true)?.tip.position, state.match?.isHurried, state.engineFault],
  async (signal) => {
    const match = waitsFor(true);
    if (!match?.tip.position || !state.isOnline || state.engineFault) return;
    const [{ tip, level, clock, isHurried, external }, left] = [match, match.remaining?.[turn(match)] ?? Infinity];
    const pause = new Promise((resolve) => setTimeout(resolve, isHurried || left < TIME_TROUBLE_MS ? 0 : LEAST_THOUGHT_MS));
    const task = { level, clock: clock && [Math.floor(left), clock.increment], isHurried };
    try {
      const [{ step, spent }] = await Promise.all([ask(state.game, tip, external ? "chooseExternal" : "choose", task, signal), pause]);
      if (!state.match || signal.aborted) return;
      if (!step) setResult({ winner: match.side, reason: "resignation" });
      else if (external && spent > left) setResult({ winner: match.side, reason: "time forfeit" });
      else advance(state.match, step, state.node === tip, spent);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      update({ engineFault: error.words });
    }
  },
);

/** The clock starts with the first move, and stands while the engine is away or the game is not on show. */
function clockRuns() {
  const match = liveMatch();
  return Boolean(match?.clock && !match.result && match.tip.ply > match.firstPly && match.tip.position && state.isOnline && !state.engineFault);
}

watch(
  () => [clockRuns(), state.match?.since],
  (signal) => {
    const { match } = state;
    if (!match || !clockRuns()) return match?.since && change({ remaining: stoppedTimes(match), since: null });
    if (!match.since) return change({ since: Date.now() });
    if (turn(match) !== match.side) return;
    const timer = setTimeout(() => setResult({ winner: 1 - turn(match), reason: "time forfeit" }), timesLeft(match)?.[turn(match)]);
    signal.onabort = () => clearTimeout(timer);
  },
);
