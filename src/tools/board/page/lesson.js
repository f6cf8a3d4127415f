// "Learn from your mistakes": the puzzles that a player got wrong in a game, or in the library's games.

import { ask, call } from "./api.js";
import { goTo, openGame } from "./navigation.js";
import { explain } from "./notice.js";
import { revise, state, update, watch } from "./state.js";
import { attach, endOf, newNode, tagsOf } from "./tree.js";

const FULL_LEVEL = 20;
const REPLY_MS = 450;
/** The latest games of a list that are looked through. */
const MAX_GAMES = 200;

/** @param {Partial<Lesson>} changes */
const change = (changes) => update({ lesson: state.lesson && { ...state.lesson, ...changes } });

/**
 * Starts a lesson on the games that `search` lists, or else on the game on the board.
 * @param {LibrarySearch | null} search
 */
export function startLesson(search) {
  const { game, node, match, mode, isFlipped, file } = state.lesson?.before ?? state;
  // A game's clock stands meanwhile.
  const before = { game, node, match: match && { ...match, since: null }, mode, isFlipped, file };
  /** @type {Lesson} */
  const lesson = { source: { search }, before, puzzles: [], index: 0, isSearching: true, status: "waiting", flawless: 0, isFlawless: true, refutation: null };
  update({ lesson, mode: "review", retry: null, editor: null, reviewTime: null, isChoosingGame: false, selected: null, hint: null });
}

export const endLesson = () => revise({ ...state.lesson?.before, lesson: null, selected: null, hint: null, isAnimated: false });

export const currentPuzzle = () => state.lesson?.puzzles[state.lesson.index];

export const nextPuzzle = () => state.lesson && change({ index: state.lesson.index + 1, status: "waiting" });

export function studyPuzzle() {
  const [puzzle, { isFlipped }] = [currentPuzzle(), state];
  if (puzzle) openGame(puzzle.game, { mode: "study", isFlipped });
}

/** Whether it is the user's turn in a puzzle. */
export const mayTry = () => ["asking", "right"].includes(state.lesson?.status ?? "") && !state.node.children.length;

export function tryAgain() {
  change({ status: "asking", refutation: null });
  goTo(endOf(state.game.root), false);
}

/** Adds `step` to the moves that are on show. @param {Step} step @param {boolean} isAnimated */
function extend(step, isAnimated) {
  goTo(attach(newNode(endOf(state.game.root), step)), isAnimated);
  revise();
}

/** Shows the whole solution, with the board at its next move. */
export function showSolution() {
  const end = endOf(state.game.root);
  for (const step of currentPuzzle()?.solution.slice(end.ply) ?? []) extend(step, false);
  goTo(end.children[0], true);
  change({ status: "shown", refutation: null });
}

/** @param {Lesson} lesson */
const solved = ({ flawless, isFlawless }) => change({ status: "solved", flawless: flawless + Number(isFlawless) });

/**
 * Answers the user's move.
 * @param {Step} step
 * @param {boolean} isAnimated
 */
export function attempt(step, isAnimated) {
  const [{ lesson, node }, solution] = [state, currentPuzzle()?.solution];
  if (!lesson || !solution) return;
  if (step.move !== solution[node.ply].move) {
    change({ status: "judging" });
    return goTo(newNode(node, step), isAnimated);
  }
  extend(step, isAnimated);
  if (node.ply + 1 < solution.length) change({ status: "replying" });
  else solved(lesson);
}

watch(
  () => [state.lesson?.source],
  async (signal) => {
    if (!state.lesson) return;
    const [{ search }, { game }] = [state.lesson.source, state.lesson.before];
    /** @param {LessonReport} report */
    const add = ({ puzzles }) => puzzles.length && change({ puzzles: [...(state.lesson?.puzzles ?? []), ...puzzles] });
    const found = search ? call("puzzles", { ...search, limit: MAX_GAMES }, signal, add) : ask(game, endOf(game.root), "puzzles", tagsOf(game), signal, add);
    try {
      await found;
      change({ isSearching: false });
    } catch (error) {
      // Without a puzzle, the lesson would seem to say that there is no mistake.
      if (signal.aborted) throw error;
      if (state.lesson?.puzzles.length) change({ isSearching: false });
      else endLesson();
      explain("refused")(error);
    }
  },
);

watch(
  () => [currentPuzzle()],
  () => {
    const [{ lesson }, puzzle] = [state, currentPuzzle()];
    if (!lesson || !puzzle) return;
    const { side, board } = puzzle.game;
    const fresh = { ...lesson, status: "asking", isFlawless: true, refutation: null };
    openGame({ ...puzzle.game, comment: "", nodes: [] }, { lesson: fresh, isFlipped: board.isXiangqi && side === 1 });
  },
);

watch(
  () => [state.lesson?.status === "replying"],
  (signal) => {
    const reply = state.lesson?.status === "replying" && currentPuzzle()?.solution[endOf(state.game.root).ply];
    if (!reply) return;
    const timer = setTimeout(() => {
      extend(reply, true);
      change({ status: "right" });
    }, REPLY_MS);
    signal.onabort = () => clearTimeout(timer);
  },
);

// Another move than the solution's is wrong, unless it wins on the spot. The engine shows how it is answered.
watch(
  () => [state.lesson?.status === "judging" && state.node, state.isOnline],
  async (signal) => {
    const { lesson, game, node } = state;
    if (lesson?.status !== "judging" || !state.isOnline) return;
    if (!node.parent || node.parent.children.includes(node)) return change({ status: "asking" });
    const { outcome } = await ask(game, node, "position", null, signal);
    if (outcome?.winner === game.side) {
      extend(node, false);
      return solved(lesson);
    }
    const answer = outcome ? null : await ask(game, node, "choose", { level: FULL_LEVEL, isHurried: true, isHint: true }, signal);
    change({ status: "wrong", isFlawless: false, refutation: answer?.step ?? null });
    update({ hint: answer?.step?.route ?? null });
  },
);
