// What the board shows of the state.

import { Board } from "../../web/board.js";
import { byId } from "../../web/dom.js";
import { currentAnalysis, lineCount } from "./analysis.js";
import { legalStep, mayMove } from "./moving.js";
import { state, watch } from "./state.js";
import { parityOf } from "./study_panel.js";
import { GRADES, glyphOf, markOf, notationIndex, say, scoreText } from "./text.js";
import { piecesAt, turnAt } from "./tree.js";

const svg = byId("board", SVGSVGElement);

/** A move that gives up more of the chances than this beside the best gets no arrow. */
const ARROW_MARGIN = 0.1;

export const board = new Board(svg);

export const shownPieces = () => state.editor?.pieces ?? piecesAt(state.game, state.node);

/** @returns {Scene["arrows"]} */
export function arrows() {
  const { hint, mode, node, showsAnswers } = state;
  if (hint) return [[hint, state.lesson ? "other" : "best"]];
  if (mode === "review" && node.review) return node.review.better[0] && showsAnswers ? [[node.review.better[0].route, "best"]] : [];
  const [best, ...others] = currentAnalysis()?.lines.slice(0, lineCount()) ?? [];
  if (!best) return [];
  const close = others.filter(({ score }) => !best.score.mate && Math.abs(score.chances - best.score.chances) < ARROW_MARGIN);
  return [...close, best].map((line) => [line.steps[0].route, line === best ? "best" : "other"]);
}

/**
 * Over each column, the score after a stone there. Like every score it is the first player's.
 * @returns {Scene["values"]}
 */
function values() {
  const analysis = currentAnalysis();
  if (!analysis || state.game.board.isXiangqi) return [];
  return analysis.lines.map(({ score, steps }) => {
    const [column, winner] = [steps[0].route[1][0], Number((score.mate ?? 0) < 0)];
    if (score.mate) return [column, `side${winner}`, scoreText(score)];
    if (score.isDecisive) return [column, `side${Number(score.chances < 0.5)}`, scoreText(score)];
    return analysis.isExact ? [column, "draw", say("columnDraw")] : [column, "estimate", scoreText(score)];
  });
}

/** @returns {Partial<Scene>} */
function marks() {
  const { game, node, mode, selected, hovered, isAnimated } = state;
  const { check, line, threats = [] } = node.position?.marks ?? {};
  const landing = hovered !== null && !game.board.isXiangqi && mayMove() && legalStep(null, [hovered, 0])?.route[1];
  const grade = mode !== "play" && GRADES.get(glyphOf(node));
  return {
    check,
    line,
    isAnimated,
    route: node.route,
    badge: grade ? [grade, markOf(node)] : null,
    threats: mode === "play" || state.lesson ? [] : threats.map((threat) => [...threat, parityOf(threat[1])]),
    targets: node.position?.legal.filter(({ route }) => selected && String(route[0]) === String(selected)).map(({ route }) => route[1]),
    ghost: landing ? [...landing, turnAt(game, node)] : null,
    arrows: arrows(),
    values: values(),
  };
}

function draw() {
  const { game, editor, isFlipped, selected, preferences } = state;
  document.body.classList.toggle("connect", !game.board.isXiangqi);
  const look = { isFlipped, notation: notationIndex(), hasLetters: preferences.pieces === "letters" };
  board.draw({ board: game.board, pieces: shownPieces(), selected, ...look, ...(editor ? {} : marks()) });
  const { width, height } = svg.viewBox.baseVal;
  byId("stage").style.setProperty("--aspect", String(width / height));
}

watch(() => Object.values(state), draw);
