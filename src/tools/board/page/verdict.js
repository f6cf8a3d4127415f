// What the review says of the move on the board, and of the user's try at a better one.

import { byId, element, fill } from "../../web/dom.js";
import { stepButtons } from "./line_view.js";
import { goTo } from "./navigation.js";
import { state, update, watch } from "./state.js";
import { GRADES, criticism, markOf, moveName, moveNumber, pointsOf, say, scoreText } from "./text.js";
import { pathTo, turnAt } from "./tree.js";

/** A try that gives up less of the chances than an inaccuracy is good. It is judged from this depth on. */
const GOOD_LOSS = 0.06;
const JUDGING_DEPTH = 10;

/** @param {string} className @param {...Content} children */
const paragraph = (className, ...children) => element("p", { className }, ...children);
/** @param {MoveNode} node */
const nameOf = (node) => `${moveNumber(node.ply)} ${moveName(node)}${markOf(node)}`;

/** @param {string} key @param {MoveNode | null} retry @param {TreeNode} node */
function button(key, retry, node) {
  const onclick = () => {
    update({ retry });
    goTo(node);
  };
  return element("button", { className: "button", onclick }, say(key));
}

/** @param {TreeNode} node */
function ofMove(node) {
  const { review } = node;
  if (!node.parent || !review) return [paragraph("faint", say("stepThrough"))];
  const grade = GRADES.get(review.glyph);
  const name = element("span", { className: grade ?? "" }, nameOf(node));
  const headline = paragraph("headline", name, element("span", { className: "faint" }, scoreText(review.score)), grade && button("retry", node, node.parent));
  if (!grade) return [headline, paragraph("faint", say("noError"))];
  const better = paragraph("steps", element("span", { className: "better" }, say("better")), stepButtons(node.parent, review.better));
  return [headline, paragraph("", criticism(review)), better];
}

/**
 * The phrase for `attempt`, which was played in place of `error`.
 * @param {MoveNode} attempt
 * @param {MoveNode} error
 */
function judge(attempt, error) {
  if (attempt.move === error.review?.better[0].move) return "foundBest";
  if (attempt === error) return "notBetter";
  const [{ analysis }, outcome, isFirst] = [attempt, attempt.position?.outcome, turnAt(state.game, error.parent) === 0];
  const searched = analysis && (analysis.isDone || analysis.depth >= JUDGING_DEPTH) && analysis.lines[0].score;
  const score = outcome ? { chances: pointsOf(outcome), isDecisive: outcome.winner !== null } : searched;
  if (!score || !error.review || !error.parent.review) return "judging";
  const { chances, isDecisive } = score;
  const loss = (error.parent.review.score.chances - chances) * (isFirst ? 1 : -1);
  const repeatsError = error.review.missedMate ? !isDecisive : error.review.allowedMate && isDecisive;
  return loss < GOOD_LOSS && !repeatsError ? "foundGood" : "notBetter";
}

/** @param {MoveNode} error @param {TreeNode} node */
function ofRetry(error, node) {
  const leave = button("backToGame", null, error);
  if (node === error.parent) return [paragraph("headline", say("findBetter", nameOf(error))), paragraph("row", leave)];
  const phrase = judge(pathTo(node)[error.ply - 1], error);
  const className = { foundBest: "better", foundGood: "better", notBetter: "mistake", judging: "faint" }[phrase];
  return [paragraph(`headline ${className}`, say(phrase)), paragraph("row", button("tryAgain", error, error.parent), leave)];
}

/**
 * A try lasts while the board is at the position before the error, or in a line that replaces it.
 * @param {State} state
 */
function isTrying({ retry, node }) {
  const attempt = retry?.review?.glyph && pathTo(node)[retry.ply - 1];
  return node === retry?.parent || Boolean(attempt && attempt.parent === retry.parent && (attempt !== retry || node === retry));
}

function draw() {
  const { node, retry, game } = state;
  if (retry && !isTrying(state)) return update({ retry: null });
  const parts = retry ? ofRetry(retry, node) : node.review && game.root.children[0]?.review ? ofMove(node) : [];
  byId("verdict").hidden = !parts.length;
  document.body.classList.toggle("guessing", node === retry?.parent);
  fill(byId("verdict"), parts);
}

/** Only a new judgement redraws the card, so that a running search cannot take a button from under the pointer. */
function judgement() {
  const { retry, node } = state;
  return retry && isTrying(state) && node !== retry.parent && judge(pathTo(node)[retry.ply - 1], retry);
}

watch(() => [state.node, state.retry, state.revision, state.preferences, judgement()], draw);
