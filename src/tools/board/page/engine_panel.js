// The engine's lines, and the bar beside the board.

import { all, byId, element, fill } from "../../web/dom.js";
import { currentAnalysis, goDeeper, lineCount, showsAnalysis, toggleAnalysis } from "./analysis.js";
import { onPress, stepButtons } from "./line_view.js";
import { learn, state, watch } from "./state.js";
import { pointsOf, resultText, say, scoreText, sideName, winnerText } from "./text.js";
import { isReviewed } from "./tree.js";

/** @param {Analysis} analysis @param {ShownScore} score */
const isDrawn = (analysis, score) => analysis.isExact && !score.isDecisive;
/** @param {Analysis} analysis @param {ShownScore} score */
const shortScore = (analysis, score) => (isDrawn(analysis, score) ? say("columnDraw") : scoreText(score));

/**
 * The score in large type, what it means, and how far the engine has looked.
 * @param {Analysis} [analysis]
 * @param {Ending | null} [outcome]
 */
function headings(analysis, outcome) {
  if (outcome) return [resultText(outcome).replaceAll("1/2", "½"), winnerText(outcome), say(outcome.reason)];
  if (!analysis) return ["", say(state.isAnalysing || state.mode === "review" ? "judging" : "engineOff"), ""];
  const { score } = analysis.lines[0];
  const progress = analysis.isExact ? say("solved") : say("depth", analysis.depth);
  if (isDrawn(analysis, score)) return ["=", say("draw"), progress];
  if (!score.mate) return [scoreText(score), progress, say("speed", Math.round(analysis.nps / 1000))];
  const phrase = state.game.board.isXiangqi ? "matesIn" : "winsIn";
  return [scoreText(score), say(phrase, sideName(Number(score.mate < 0)), Math.abs(score.mate)), progress];
}

/** Shows the lines whole, or one row of each again. */
function moreButton() {
  const toggle = () => {
    byId("lines").classList.toggle("whole");
    learn();
  };
  return element("button", { className: "step more", title: say("wholeLines"), ariaLabel: say("wholeLines"), ...onPress(toggle) }, "⋯");
}

function drawLines() {
  const [{ node }, analysis] = [state, currentAnalysis()];
  byId("engine").hidden = !showsAnalysis();
  byId("analysing", HTMLInputElement).checked = state.isAnalysing;
  byId("analysing").hidden = state.mode !== "study";
  byId("deeper").hidden = !analysis?.isDone || analysis.isExact;
  byId("engine").classList.toggle("busy", analysis !== undefined && !analysis.isDone && state.isOnline);
  headings(analysis, node.position?.outcome).forEach((text, index) => fill(byId(["score", "meaning", "effort"][index]), text));
  // The rows are there even when empty, so that the moves below them keep still.
  const rows = Array.from({ length: state.isAnalysing ? lineCount() : 0 }, (_, index) => {
    const line = analysis?.lines[index];
    if (!analysis || !line) return element("div", { className: "line" });
    const steps = element("span", { className: "steps" }, stepButtons(node, line.steps));
    return element("div", { className: "line" }, element("strong", {}, shortScore(analysis, line.score)), steps, moreButton());
  });
  fill(byId("lines"), rows);
  for (const steps of all("#lines .steps")) steps.classList.toggle("cut", steps.scrollHeight > steps.clientHeight + 4);
}

function drawBar() {
  const { node, mode, game, isFlipped } = state;
  const outcome = node.position?.outcome;
  const score = mode === "review" && node.review ? node.review.score : currentAnalysis()?.lines[0].score;
  const chances = outcome ? pointsOf(outcome) : score?.chances;
  const isShown = mode === "study" ? showsAnalysis() && state.isAnalysing : mode === "review" && isReviewed(game);
  byId("bar").classList.toggle("off", !isShown);
  byId("bar").classList.toggle("flipped", isFlipped);
  // Until the first line comes, the bar stays where it was.
  if (chances !== undefined) byId("bar").style.setProperty("--share", String(chances));
}

watch(
  () => [state.node, state.knowledge, state.revision, state.mode, state.editor, state.retry, state.reviewTime, state.isAnalysing, state.isFlipped, state.isOnline, state.preferences],
  () => {
    drawLines();
    drawBar();
  },
);

byId("analysing").onchange = toggleAnalysis;
byId("deeper").onclick = goDeeper;
