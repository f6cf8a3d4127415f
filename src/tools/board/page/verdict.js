// What the review says of the move on the board, and of the user's try at a better one.

import { byId, element, fill } from "../../web/dom.js";
import { stepButtons } from "./line_view.js";
import { goTo } from "./navigation.js";
import { state, update, watch } from "./state.js";
import { GRADES, cause, markOf, moveName, moveNumber, pointsOf, say, scoreText } from "./text.js";
import { isReviewed, turnAt } from "./tree.js";

/** A try that gives up less of the chances than an inaccuracy is good. It is judged from this depth on. */
const GOOD_LOSS = 0.06;
const JUDGING_DEPTH = 10;

/** @param {string} className @param {...Content} children */
const paragraph = (className, ...children) => element("p", { className }, ...children);
/** @param {MoveNode} node */
const nameOf = (node) => `${moveNumber(node.ply)} ${moveName(node)}${markOf(node)}`;

/** @param {string} key @param {TreeNode} node @param {Partial<State>} changes */
function button(key, node, changes) {
  const onclick = () => {
    update(changes);
    goTo(node);
  };
  return element("button", { className: `button once ${key}`, onclick }, say(key));
}

/** @param {MoveNode} node @param {ShownVerdict} review */
function ofMove(node, { glyph, score, criticism, better }) {
  const name = element("span", { className: GRADES.get(glyph) ?? "" }, nameOf(node));
  const headline = paragraph("headline", name, element("span", { className: "faint" }, scoreText(score)));
  if (!criticism) return [headline, paragraph("faint", say("noError"))];
  if (!better.length) return [headline, paragraph("", cause(criticism))];
  const retry = button("retry", node.parent, { retry: node, showsAnswers: false });
  if (!state.showsAnswers) return [headline, paragraph("", cause(criticism)), paragraph("row", retry, button("showAnswer", node, { showsAnswers: true }))];
  headline.append(retry);
  const answer = paragraph("steps", element("span", { className: "better" }, say("better")), stepButtons(node.parent, better));
  return [headline, paragraph("", cause(criticism)), answer];
}

/**
 * The phrase for `attempt`, which was played in place of `error`.
 * @param {MoveNode} attempt
 * @param {MoveNode} error
 */
function judge(attempt, { move, review, parent }) {
  if (!review || attempt.move === move) return "notBetter";
  if (attempt.move === review.better[0]?.move) return "foundBest";
  const [{ analysis }, outcome] = [attempt, attempt.position?.outcome];
  const searched = analysis && (analysis.isDone || analysis.depth >= JUDGING_DEPTH) && analysis.lines[0].score;
  const score = outcome ? { chances: pointsOf(outcome), isDecisive: outcome.winner !== null } : searched;
  if (!score) return "judging";
  const sign = turnAt(state.game, parent) === 0 ? 1 : -1;
  const gain = sign * (score.chances - review.score.chances);
  if (review.missedMate ? !score.isDecisive : review.allowedMate && score.isDecisive && gain <= 0) return "notBetter";
  if (review.scoreLoss && searched && !score.isDecisive) {
    // In a lopsided game the chances hardly change, so a try must win back most of the score.
    const centipawns = 100 * sign * (Number(searched.text) - Number(review.score.text));
    return centipawns > review.scoreLoss / 2 ? "foundGood" : "notBetter";
  }
  return (review.loss ?? 0) / 100 - gain < GOOD_LOSS ? "foundGood" : "notBetter";
}

/** The phrase for the try under way, if the board is at the position before its error or at a guess. */
function judgement() {
  const { retry, node } = state;
  if (!retry) return null;
  if (node === retry.parent) return "findBetter";
  return node.parent === retry.parent && !node.parent.children.includes(node) ? judge(node, retry) : null;
}

/** @param {MoveNode} error @param {string} phrase */
function ofRetry(error, phrase) {
  const className = { foundBest: "better", foundGood: "better", notBetter: "mistake", judging: "faint" }[phrase] ?? "";
  const again = phrase !== "findBetter" && button("tryAgain", error.parent, {});
  const leave = [button("showAnswer", error, { retry: null, showsAnswers: true }), button("backToGame", error, { retry: null })];
  return [paragraph(`headline ${className}`, say(phrase, nameOf(error))), paragraph("row", again, leave)];
}

function parts() {
  const [{ node, retry, game }, phrase] = [state, judgement()];
  if (retry && phrase) return ofRetry(retry, phrase);
  if (node.parent) return node.review ? ofMove(node, node.review) : [];
  return isReviewed(game) ? [paragraph("faint", say("stepThrough"))] : [];
}

// Only a new judgement redraws the card, so that a running search cannot take a button from under the pointer.
watch(
  () => [state.node, state.node.review, isReviewed(state.game), state.retry, state.showsAnswers, state.preferences, judgement()],
  () => {
    if (state.retry && !judgement()) return update({ retry: null });
    document.body.classList.toggle("guessing", Boolean(state.retry));
    const card = fill(byId("verdict"), parts());
    card.hidden = !card.firstChild;
  },
);
