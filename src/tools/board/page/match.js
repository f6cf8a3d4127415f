// A game against the engine.

import { ask } from "./api.js";
import { goTo, liveMatch, loadPosition, openGame } from "./navigation.js";
import { explain } from "./notice.js";
import { revise, state, update, watch } from "./state.js";
import { resultText } from "./text.js";
import { extend, pathTo, promote, remove, setTags, toList, turnAt } from "./tree.js";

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
 * @param {Pick<Match, "side" | "level" | "clock">} conditions
 * @param {PlainGame | null} [described]
 */
export function startMatch({ side, level, clock }, described) {
  const opening = described ? [] : pathTo(state.node);
  openGame(described ?? { ...toList(state.game)[0], tags: [], nodes: [], review: undefined });
  const { game } = state;
  const [tip, names] = [extend(game.root, opening), ["You", `Wuxiang level ${level}`]];
  setTags(game, {
    Event: "wuxiang board",
    Date: new Date().toLocaleDateString("sv").replaceAll("-", "."),
    [game.board.isXiangqi ? "Red" : "White"]: names[side],
    Black: names[1 - side],
    TimeControl: clock && `${clock.initial / 1000}+${clock.increment / 1000}`,
  });
  const remaining = clock && [clock.initial, clock.initial];
  const match = { side, level, clock, remaining, since: null, tip, firstPly: tip.ply, result: null };
  revise({ match, node: tip, mode: "play", isFlipped: game.board.isXiangqi && side === 1 });
}

/**
 * Each side's time at this moment.
 * @param {Match} match
 */
export function timesLeft(match) {
  const { remaining, since } = match;
  return remaining && remaining.map((time, side) => Math.max(0, time - (since && side === turn(match) ? Date.now() - since : 0)));
}

/** @param {Match} match @param {Step} step @param {boolean} isAnimated */
export function advance(match, step, isAnimated) {
  const increment = match.clock?.increment ?? 0;
  const remaining = timesLeft(match)?.map((time, side) => time + (side === turn(match) ? increment : 0)) ?? null;
  const next = Object.assign(extend(match.tip, [step]), { clocks: remaining });
  promote(next);
  change({ tip: next, remaining, since: null });
  goTo(next, isAnimated);
  revise();
}

/** @param {Ending | null} result */
function setResult(result) {
  setTags(state.game, { Result: result && resultText(result), Reason: result && result.reason });
  change({ result, remaining: state.match && timesLeft(state.match), since: null });
  revise({ selected: null, hint: null });
}

export const resign = () => state.match && setResult({ winner: 1 - state.match.side, reason: "resignation" });

/**
 * Makes `tip` the latest position of the match, with the clocks as they were then.
 * @param {Match} match
 * @param {TreeNode} tip
 */
export function rewind({ clock, firstPly }, tip) {
  const remaining = clock && (tip.clocks ?? [clock.initial, clock.initial]);
  change({ tip, remaining, since: null, firstPly: Math.min(firstPly, tip.ply) });
  setResult(null);
  goTo(tip);
}

/**
 * The user's latest move.
 * @param {Match} match
 */
export function lastOwnMove({ tip, side, firstPly }) {
  return pathTo(tip).findLast((node) => node.ply > firstPly && turnAt(state.game, node) !== side);
}

/** Takes back a resignation, or else the user's latest move. */
export function takeBack() {
  const match = liveMatch();
  if (match?.result?.reason === "resignation") return setResult(null);
  const own = match && lastOwnMove(match);
  if (!own) return;
  remove(own);
  rewind(match, own.parent);
}

export async function hint() {
  const tip = waitsFor(false)?.tip;
  if (!tip) return;
  goTo(tip);
  const step = await ask(state.game, tip, "choose", { level: FULL_LEVEL }).catch(explain("refused"));
  if (step && state.node === tip) update({ hint: step.route });
}

watch(() => [state.match?.tip, state.isOnline], () => loadPosition(state.match?.tip));

watch(
  () => [state.match?.tip.position?.outcome],
  () => state.match?.tip.position?.outcome && setResult(state.match.tip.position.outcome),
);

watch(
  () => [state.isOnline && waitsFor(true)?.tip.position],
  async (signal) => {
    const match = waitsFor(true);
    if (!match?.tip.position || !state.isOnline) return;
    const [{ tip, level, clock }, left] = [match, timesLeft(match)?.[turn(match)] ?? Infinity];
    const pause = new Promise((resolve) => setTimeout(resolve, left < TIME_TROUBLE_MS ? 0 : LEAST_THOUGHT_MS));
    const [step] = await Promise.all([ask(state.game, tip, "choose", { level, clock: clock && [left, clock.increment] }, signal), pause]);
    if (step && state.match && !signal.aborted) advance(state.match, step, state.node === tip);
  },
);

/** The clock starts with the first move, and stands while the engine is away or the game is not on show. */
function clockRuns() {
  const match = liveMatch();
  return Boolean(match?.clock && !match.result && match.tip.ply > match.firstPly && state.isOnline);
}

watch(
  () => [clockRuns(), state.match?.since],
  (signal) => {
    const { match } = state;
    if (!match || !clockRuns()) return match?.since && change({ remaining: timesLeft(match), since: null });
    if (!match.since) return change({ since: Date.now() });
    const timer = setTimeout(() => setResult({ winner: 1 - turn(match), reason: "time forfeit" }), timesLeft(match)?.[turn(match)]);
    signal.onabort = () => clearTimeout(timer);
  },
);
