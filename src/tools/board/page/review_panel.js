// The review as a whole: its progress, the graph, and each side's errors.

import { byId, element, fill } from "../../web/dom.js";
import { drawGraph } from "../../web/graph.js";
import { goTo } from "./navigation.js";
import { startReview } from "./review.js";
import { state, update, watch } from "./state.js";
import { GRADES, playerName, say } from "./text.js";
import { isFirstChild, isReviewed, lineFrom, pathTo, turnAt } from "./tree.js";

/** @param {TreeNode} node */
function visit(node) {
  update({ retry: null });
  goTo(node);
}

/** @param {number} side @param {TreeNode[]} line */
function errorRow(side, line) {
  const counts = [...GRADES].map(([glyph, grade]) => {
    const errors = line.filter((node) => node.review?.glyph === glyph && turnAt(state.game, node) !== side);
    const onclick = () => visit(errors.find((node) => node.ply > state.node.ply) ?? errors[0]);
    return element("td", {}, element("button", { className: grade, disabled: !errors.length, onclick }, errors.length));
  });
  return element("tr", {}, element("th", {}, element("span", { className: `dot side${side}` }), playerName(side)), counts);
}

function drawSummary() {
  const { game, reviewTime } = state;
  const [line, hasReview] = [lineFrom(game.root), isReviewed(game)];
  byId("review-empty").hidden = line.length > 1;
  byId("review-start").hidden = line.length < 2 || Boolean(reviewTime);
  byId("learn").hidden = byId("review-start").hidden;
  byId("review-running").hidden = !reviewTime;
  // The graph is there from the start of a review, so that the button that stops it keeps still.
  byId("review-result").hidden = !hasReview && !reviewTime;
  fill(byId("run-review"), say(hasReview ? "reviewAgain" : "runReview")).classList.toggle("primary", !hasReview);
  const head = [...GRADES.values()].map((grade) => element("th", {}, say(`${grade}Count`)));
  fill(byId("errors"), element("tr", {}, element("td"), head), errorRow(0, line), errorRow(1, line));
}

function drawCurve() {
  const line = lineFrom(state.game.root);
  const points = line.map(({ review }) => ({ chances: review?.score.chances, grade: GRADES.get(review?.glyph) }));
  const branchPoint = pathTo(state.node).find((node) => !isFirstChild(node))?.parent ?? state.node;
  drawGraph(byId("graph", SVGSVGElement), points, branchPoint.ply, (index) => visit(line[index]));
}

watch(() => [state.revision, state.reviewTime, state.preferences], drawSummary);
watch(() => [state.revision, state.node], drawCurve);
watch(() => [state.progress], () => (byId("progress", HTMLProgressElement).value = state.progress));

byId("run-review").onclick = startReview;
byId("stop-review").onclick = () => update({ reviewTime: null });
