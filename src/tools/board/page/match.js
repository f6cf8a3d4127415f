// A game against the engine. `state.match` has the user's `side`, the `level`, the latest node as `tip`, the
// `firstPly`, and at the end a `result`. With a `clock` ({initial, increment}) it has each side's time `remaining`
// as of `since`, which is null while the clock stands. Times are milliseconds.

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

const change = (changes) => update({ match: { ...state.match, ...changes } });
const turn = () => turnAt(state.game, state.match.tip);

/** Whether the match goes on, and waits for `isEngine` or else for the user. */
export function waitsFor(isEngine) {
  const match = liveMatch();
  return Boolean(match) && !match.result && !match.tip.position?.outcome && (turn() !== match.side) === isEngine;
}

/** Starts from the game that the server has `described`, or else from the position on the board. */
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

/** Each side's time at this moment. */
export function timesLeft() {
  const { remaining, since } = state.match;
  return remaining?.map((time, side) => Math.max(0, time - (since && side === turn() ? Date.now() - since : 0)));
}

export function advance(step, isAnimated) {
  const { clock, tip } = state.match;
  const remaining = timesLeft()?.map((time, side) => time + (side === turn() ? clock.increment : 0));
  const next = Object.assign(extend(tip, [step]), { clocks: remaining });
  promote(next);
  change({ tip: next, remaining, since: null });
  goTo(next, isAnimated);
  revise();
}

function setResult(result) {
  setTags(state.game, { Result: result && resultText(result), Reason: result && result.reason });
  change({ result, remaining: timesLeft(), since: null });
  revise({ selected: null, hint: null });
}

export const resign = () => setResult({ winner: 1 - state.match.side, reason: "resignation" });

/** Makes `tip` the latest position of the match, with the clocks as they were then. */
export function rewind(tip) {
  const { clock, firstPly } = state.match;
  const remaining = clock && (tip.clocks ?? [clock.initial, clock.initial]);
  change({ tip, remaining, since: null, firstPly: Math.min(firstPly, tip.ply) });
  setResult(null);
  goTo(tip);
}

/** The user's latest move. */
export function lastOwnMove() {
  const { tip, side, firstPly } = state.match;
  return [tip, tip.parent].find((node) => node?.ply > firstPly && turnAt(state.game, node) !== side);
}

/** Takes back a resignation, or else the user's latest move. */
export function takeBack() {
  if (liveMatch()?.result?.reason === "resignation") return setResult(null);
  const own = liveMatch() && lastOwnMove();
  if (!own) return;
  remove(own);
  rewind(own.parent);
}

export async function hint() {
  if (!waitsFor(false)) return;
  const { tip } = state.match;
  goTo(tip);
  const step = await ask(state.game, tip, { choose: { level: FULL_LEVEL } }).catch(explain("refused"));
  if (step && state.node === tip) update({ hint: step.route });
}

watch(() => [state.match?.tip, state.isOnline], () => loadPosition(state.match?.tip));

watch(
  () => [state.match?.tip.position?.outcome],
  () => state.match?.tip.position?.outcome && setResult(state.match.tip.position.outcome),
);

watch(
  () => [waitsFor(true) && state.isOnline && state.match.tip.position && state.match.tip],
  async (signal) => {
    if (!waitsFor(true) || !state.isOnline || !state.match.tip.position) return;
    const [{ tip, level, clock }, left] = [state.match, timesLeft()?.[turn()]];
    const task = { choose: { level, clock: clock && [left, clock.increment] } };
    const pause = new Promise((resolve) => setTimeout(resolve, left < TIME_TROUBLE_MS ? 0 : LEAST_THOUGHT_MS));
    const [step] = await Promise.all([ask(state.game, tip, task, signal), pause]);
    if (!signal.aborted) advance(step, state.node === tip);
  },
);

/** The clock starts with the first move, and stands while the engine is away or the game is not on show. */
function clockRuns() {
  const match = liveMatch();
  return Boolean(match?.clock) && !match.result && match.tip.ply > match.firstPly && state.isOnline;
}

watch(
  () => [clockRuns(), state.match?.since],
  (signal) => {
    if (!clockRuns()) return state.match?.since && change({ remaining: timesLeft(), since: null });
    if (!state.match.since) return change({ since: Date.now() });
    const timer = setTimeout(() => setResult({ winner: 1 - turn(), reason: "time forfeit" }), timesLeft()[turn()]);
    signal.onabort = () => clearTimeout(timer);
  },
);
