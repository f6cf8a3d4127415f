// Puts phrases, moves, scores and results into the reader's language and notation.

import { state } from "./state.js";
import { numberOf, tag } from "./tree.js";
import { WORDS } from "./words.js";

/** In the order of a step's `names`. */
const NOTATIONS = ["iccs", "wxf", "chinese"];
/** By PGN's glyph. */
const MARKS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
export const GRADES = new Map([[6, "inaccuracy"], [2, "mistake"], [4, "blunder"]]);

export function language() {
  const known = navigator.languages.map((name) => name.split("-")[0]).find((name) => ["en", "zh"].includes(name));
  return state.preferences.language || known || "en";
}

export const notation = () => state.preferences.notation || (language() === "zh" ? "chinese" : "wxf");

export function say(key, ...values) {
  return (WORDS[key]?.[language() === "zh" ? 1 : 0] ?? key).replace(/\{(\d)\}/g, (_, index) => values[index]);
}

/** The server's words, in English if it has no others. */
export const cause = (words) => words[language()] ?? words.en;

export const sideName = (side) => say(`${state.game.board.isXiangqi ? "xiangqi" : "connect"}${side}`);

export function playerName(side) {
  const { game, match } = state;
  if (match) return side === match.side ? say("you") : say("engineAt", match.level);
  return (side ? tag(game, "Black") : (tag(game, "Red") ?? tag(game, "White")))?.trim() || sideName(side);
}

export const moveName = (step) => step.names[NOTATIONS.indexOf(notation())].replace("P@", "");

/** The glyph that grades a move: the review's, or else the file's. */
export const glyphOf = (node) => node.review?.glyph ?? node.glyphs.find((glyph) => glyph in MARKS);

export const markOf = (node) => MARKS[glyphOf(node)] ?? "";

/** `12.` or `12…`, for the move that leads to `ply`. */
export function moveNumber(ply) {
  const [number, side] = numberOf(state.game, ply);
  return `${number}${side ? "…" : "."}`;
}

export function scoreText({ text, mate, isDecisive, chances }) {
  if (mate === 0) return chances > 0.5 ? "1-0" : "0-1";
  return isDecisive && mate === null ? (chances > 0.5 ? "+∞" : "-∞") : text;
}

export const resultText = ({ winner }) => ["1-0", "0-1"][winner] ?? "1/2-1/2";

export const winnerText = ({ winner }) => (winner === null ? say("draw") : say("wins", sideName(winner)));

/** What is wrong with a move that the review has graded. */
export function criticism({ glyph, loss, missedMate, allowedMate, isTurningPoint }) {
  const percent = Math.round(100 * loss);
  const sentences = [
    say(percent > 0 ? "losing" : "slight", say(GRADES.get(glyph)), percent),
    missedMate && say("missedMate", missedMate),
    allowedMate && say("allowedMate", allowedMate),
    isTurningPoint && say("turningPoint"),
  ];
  return sentences.filter(Boolean).join(language() === "zh" ? "" : " ");
}
