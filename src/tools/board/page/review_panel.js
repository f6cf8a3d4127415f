// The review as a whole: its progress, the graph, each side's errors, and the game's tags.

import { byId, element, fill } from "../../web/dom.js";
import { drawGraph } from "../../web/graph.js";
import { goTo } from "./navigation.js";
import { startReview } from "./review.js";
import { state, update, watch } from "./state.js";
import { GRADES, playerName, say } from "./text.js";
import { isFirstChild, lineFrom, pathTo, tag, turnAt } from "./tree.js";

/** The main line, as far as it has been reviewed. */
function reviewedLine() {
  const line = lineFrom(state.game.root);
  const end = line.findIndex((node) => !node.review);
  return end < 0 ? line : line.slice(0, end);
}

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
  const [{ game, file, reviewTime }, line] = [state, reviewedLine()];
  const isOneOfMany = file !== null && file.count > 1;
  const hasMoves = game.root.children.length > 0;
  byId("review-empty").hidden = hasMoves;
  byId("review-start").hidden = !hasMoves || Boolean(reviewTime);
  byId("review-running").hidden = !reviewTime;
  byId("review-result").hidden = line.length < 2;
  byId("run-review").classList.toggle("primary", line.length < 2);
  fill(byId("run-review"), say(line.length < 2 ? "runReview" : "reviewAgain"));
  const head = [...GRADES.values()].map((grade) => element("th", {}, say(`${grade}Count`)));
  fill(byId("errors"), element("tr", {}, element("td"), head), errorRow(0, line), errorRow(1, line));

  const tags = game.tags.filter(([name, value]) => value.trim() && !["FEN", "Variant", "Format"].includes(name));
  const title = [tag(game, "Title") || tag(game, "Event"), tag(game, "Date")].filter((text) => /[^\s?.]/.test(text ?? ""));
  byId("source").hidden = !tags.length && !isOneOfMany;
  fill(byId("game-title"), title.join(" · ") || say("details"));
  fill(byId("tags"), tags.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  byId("pick-game").hidden = !isOneOfMany;
  fill(byId("pick-game"), file && say("gameOf", file.index + 1, file.count));
}

function drawCurve() {
  const line = reviewedLine();
  const points = line.map(({ review }) => ({ chances: review?.score.chances ?? 0.5, grade: GRADES.get(review?.glyph) }));
  const branchPoint = pathTo(state.node).find((node) => !isFirstChild(node))?.parent ?? state.node;
  if (line.length) drawGraph(byId("graph", SVGSVGElement), points, branchPoint.ply, (index) => visit(line[index]));
}

watch(() => [state.revision, state.file, state.reviewTime, state.preferences], drawSummary);
watch(() => [state.revision, state.node], drawCurve);
watch(() => [state.progress], () => (byId("progress", HTMLProgressElement).value = state.progress));

byId("run-review").onclick = startReview;
byId("stop-review").onclick = () => update({ reviewTime: null });
