// The card of a lesson: the task, the answer to each try, and the buttons that go on.

import { byId, element, fill } from "../../web/dom.js";
import { currentPuzzle, endLesson, nextPuzzle, showSolution, startLesson, studyPuzzle, tryAgain } from "./lesson.js";
import { flush } from "./saving.js";
import { state, watch } from "./state.js";
import { moveName, say, sideName } from "./text.js";

/** @type {Record<string, string>} */
const COLOURS = { right: "better", replying: "better", solved: "better", wrong: "mistake", judging: "faint" };

/** @param {string} key @param {() => void} onclick @param {string} className */
const button = (key, onclick, className = "") => element("button", { className: `button once ${key} ${className}`, onclick }, say(key));

/**
 * The headline, and the sentence under it.
 * @param {Lesson} lesson
 * @param {ShownPuzzle} [puzzle]
 */
function words({ status, isSearching, puzzles, flawless, refutation }, puzzle) {
  if (!puzzle && isSearching) return [say("findingPuzzles")];
  if (!puzzle) return puzzles.length ? [say("lessonDone"), say("lessonScore", flawless, puzzles.length)] : [say("noPuzzles"), say("whatPuzzlesAre")];
  const played = puzzle.mistake && say("wasPlayed", moveName(puzzle.mistake));
  if (status === "wrong") return [say("puzzleWrong"), refutation && say("refutation", sideName(1 - puzzle.game.side), moveName(refutation))];
  if (status === "right" || status === "replying") return [say("puzzleRight")];
  if (status === "solved" || status === "shown") return [say(status === "solved" ? "puzzleSolved" : "puzzleShown"), played];
  return status === "judging" ? [say("judging")] : [say(puzzle.isToSave ? "toSave" : "toWin", sideName(puzzle.game.side)), played];
}

/** @param {string} status */
function buttons(status) {
  if (status === "solved" || status === "shown") return [button("nextPuzzle", nextPuzzle, "primary"), button("studyPuzzle", studyPuzzle)];
  return [status === "wrong" && button("tryAgain", tryAgain, "primary"), button("showAnswer", showSolution), button("skipPuzzle", nextPuzzle)];
}

watch(
  () => [state.lesson?.index, state.lesson?.puzzles, state.lesson?.isSearching, state.preferences],
  () => {
    const { lesson } = state;
    document.body.classList.toggle("learning", Boolean(lesson));
    const count = lesson && currentPuzzle() && say("puzzleOf", lesson.index + 1, `${lesson.puzzles.length}${lesson.isSearching ? "+" : ""}`);
    fill(byId("lesson-count"), count || say("learn"));
  },
);

// A puzzle that is found meanwhile does not redraw the buttons, and so takes none from under the pointer.
watch(
  () => [state.lesson?.status, currentPuzzle() ?? state.lesson?.isSearching, state.preferences],
  () => {
    const [{ lesson }, puzzle] = [state, currentPuzzle()];
    if (!lesson) return;
    const [headline, detail] = words(lesson, puzzle);
    fill(byId("lesson-task"), headline).className = COLOURS[lesson.status] ?? "";
    fill(byId("lesson-detail"), detail);
    fill(byId("lesson-buttons"), puzzle && buttons(lesson.status));
  },
);

byId("end-lesson").onclick = endLesson;
byId("learn").onclick = () => startLesson(null);
byId("learn-all").onclick = async () => {
  const { search } = state;
  byId("library", HTMLDialogElement).close();
  await flush();
  startLesson(search);
};
