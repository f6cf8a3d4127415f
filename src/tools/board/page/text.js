// Puts phrases, moves, scores and results into the reader's language and notation.

import { state } from "./state.js";
import { numberOf, tag } from "./tree.js";
import { CHINESE_TAGS, WORDS } from "./words.js";

/** In the order of a step's `names`. */
const NOTATIONS = ["iccs", "wxf", "chinese"];
/**
 * By PGN's glyph.
 * @type {Record<number, string>}
 */
const MARKS = { 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!" };
/** @type {Map<number | null | undefined, string>} */
export const GRADES = new Map([[6, "inaccuracy"], [2, "mistake"], [4, "blunder"]]);

export function language() {
  const known = navigator.languages.map((name) => name.split("-")[0]).find((name) => ["en", "zh"].includes(name));
  return state.preferences.language || known || "en";
}

export const notation = () => state.preferences.notation || (language() === "zh" ? "chinese" : "wxf");

export const notationIndex = () => NOTATIONS.indexOf(notation());

/** @param {string} key @param {...(string | number)} values */
export function say(key, ...values) {
  return (WORDS[key]?.[language() === "zh" ? 1 : 0] ?? key).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/**
 * The server's words, in English if it has no others.
 * @param {Words} words
 */
export const cause = (words) => (language() === "zh" && words.zh) || words.en;

/** @param {number} side */
export const sideName = (side) => say(`${state.game.board.isXiangqi ? "xiangqi" : "connect"}${side}`);

/** @param {number} side */
export function playerName(side) {
  const { game, match } = state;
  if (match) return side === match.side ? say("you") : (match.external ?? say("engineAt", match.level));
  return localName((side ? tag(game, "Black") : (tag(game, "Red") ?? tag(game, "White")))?.trim() ?? "") || sideName(side);
}

/** The engine that the user plays against. */
export const opponentName = () => state.match?.external ?? "Wuxiang";

/** @param {Step} step */
export const moveName = (step) => step.names[notationIndex()].replace("P@", "");

/**
 * The glyph that grades a move: the author's, or else the review's.
 * @param {TreeNode} node
 */
export const glyphOf = (node) => node.glyphs.find((glyph) => glyph in MARKS) ?? node.review?.glyph;

/** @param {TreeNode} node */
export const markOf = (node) => MARKS[glyphOf(node) ?? 0] ?? "";

/**
 * `12.` or `12…`, for the move that leads to `ply`.
 * @param {number} ply
 */
export function moveNumber(ply) {
  const [number, side] = numberOf(state.game, ply);
  return `${number}${side ? "…" : "."}`;
}

/** @param {ShownScore} score */
export function scoreText({ text, mate, isDecisive, chances }) {
  if (mate === 0) return chances > 0.5 ? "1-0" : "0-1";
  return isDecisive && mate === null ? (chances > 0.5 ? "+∞" : "-∞") : text;
}

/** @param {Ending} ending */
export const resultText = ({ winner }) => (winner === null ? "1/2-1/2" : ["1-0", "0-1"][winner]);

/**
 * The first player's points.
 * @param {Ending} ending
 */
export const pointsOf = ({ winner }) => (winner === null ? 0.5 : 1 - winner);

/** @param {Ending} ending */
export const winnerText = ({ winner }) => (winner === null ? say("draw") : say("wins", sideName(winner)));

/**
 * A name that the page wrote in a tag, in the reader's language. Any other text is unchanged.
 * @param {string} name
 */
export function localName(name) {
  if (name === "You") return say("you");
  return name === "wuxiang board" ? say("ownEvent") : name.replace(/^Wuxiang level (\d+)$/, (_, level) => say("engineAt", level));
}

/** @param {string} name */
export const tagText = (name) => (language() === "zh" && Object.hasOwn(CHINESE_TAGS, name) ? CHINESE_TAGS[name] : name);

/** @param {string} variant */
export function variantName(variant) {
  const size = variant.match(/^connect(\d+)-(\d+)x(\d+)$/);
  return size ? say("sized", ...size.slice(1)) : say(variant);
}
