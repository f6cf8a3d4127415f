// Setting up a position.

import { drawPiece } from "../../web/board.js";
import { all, byId, element, fill, shape } from "../../web/dom.js";
import { start } from "./api.js";
import { openGame } from "./navigation.js";
import { explain } from "./notice.js";
import { keep } from "./saving.js";
import { state, update, watch } from "./state.js";
import { say, sideName } from "./text.js";
import { piecesAt, turnAt } from "./tree.js";

const sideChooser = byId("editor-side", HTMLSelectElement);

const GLYPHS = ["帥仕相傌俥炮兵", "將士象馬車砲卒"];
const FEN_LETTERS = ["KABNRCP", "kabnrcp"];

/** @param {Partial<Editor>} changes */
const edit = (changes) => update({ editor: state.editor && { ...state.editor, ...changes } });
/** @param {Piece} piece @param {Point} point */
const isOn = (piece, point) => piece[0] === point[0] && piece[1] === point[1];
/** @param {Point} point */
const without = (point) => state.editor?.pieces.filter((piece) => !isOn(piece, point)) ?? [];
/** @param {Point} point */
const pieceOn = (point) => state.editor?.pieces.find((piece) => isOn(piece, point));

/**
 * Uses the brush on `point`. In connect-N it acts on the top of the column.
 * @param {Editor} editor
 * @param {Point} point
 */
export function paint({ brush, pieces }, point) {
  const { board } = state.game;
  if (!board.isXiangqi) {
    const height = pieces.filter(([column]) => column === point[0]).length;
    point = [point[0], brush === "erase" ? height - 1 : height];
    if (point[1] === board.rowCount) return;
  }
  const isRemoval = typeof brush === "string" || String(pieceOn(point)?.slice(2)) === String(brush);
  edit({ pieces: isRemoval ? without(point) : [...without(point), [...point, ...brush]] });
}

/**
 * Moves the piece on `from` to `to`, or off the board if that is null.
 * @param {Point} from
 * @param {Point | null} to
 */
export function shift(from, to) {
  const piece = pieceOn(from);
  edit({ pieces: without(from) });
  if (piece && to) edit({ pieces: [...without(to), [...to, piece[2], piece[3]]] });
  update({ selected: null });
}

function fen() {
  const { board } = state.game;
  /** @param {Piece} piece */
  const letter = ([, , side, glyph = ""]) => (board.isXiangqi ? FEN_LETTERS[side][GLYPHS[side].indexOf(glyph)] : "Pp"[side]);
  const rows = Array.from({ length: board.rowCount }, (_, row) => {
    const cells = board.columns.map((_, column) => pieceOn([column, row]));
    return cells.map((piece) => (piece ? letter(piece) : ".")).join("").replace(/\.+/g, (gap) => String(gap.length));
  });
  return rows.reverse().join("/") + (board.isXiangqi ? ` ${state.editor?.side ? "b" : "w"}` : "");
}

/** The position as a game without moves, if it is legal. */
export const editedPosition = () => start(state.game.variant, fen());

/** @param {PlainGame} position */
function study(position) {
  openGame(position, { mode: "study", isFlipped: state.isFlipped });
  keep();
}

/** @param {Brush} brush @param {string} title @param {(svg: Element) => void} draw */
function brushButton(brush, title, draw) {
  const ariaPressed = String(String(brush) === String(state.editor?.brush));
  const onclick = () => {
    edit({ brush });
    update({ selected: null });
  };
  const button = element("button", { title, ariaLabel: title, ariaPressed, onclick });
  draw(shape(button, "svg", { viewBox: "-50 -48 100 100" }));
  return button;
}

function draw() {
  const { editor, game, preferences } = state;
  document.body.classList.toggle("editing", Boolean(editor));
  if (!editor) return;
  const { isXiangqi } = game.board;
  /** @param {number} side @param {string} [glyph] */
  const piece = (side, glyph) => {
    const title = `${sideName(side)} ${glyph ?? ""}`.trim();
    return brushButton(glyph ? [side, glyph] : [side], title, (svg) => drawPiece(svg, game.board.drawing, side, glyph, preferences.pieces === "letters"));
  };
  /** @param {number} side */
  const pieces = (side) => (isXiangqi ? [...GLYPHS[side]].map((glyph) => piece(side, glyph)) : [piece(side)]);
  /** @param {"carry" | "erase"} name */
  const tool = (name) => brushButton(name, say(name), (svg) => shape(svg, "use", { href: `#i-${name}`, class: "icon", x: -30, y: -28, width: 60, height: 60 }));
  const focused = all("#palette button").findIndex((button) => button === document.activeElement);
  fill(byId("palette"), pieces(0), isXiangqi && tool("carry"), pieces(1), tool("erase"));
  all("#palette button")[focused]?.focus();
  fill(byId("editor-help"), say(isXiangqi ? "setUpXiangqi" : "setUpConnect"));
  fill(sideChooser, [0, 1].map((side) => element("option", { selected: side === editor.side }, say("toMove", sideName(side)))));
  sideChooser.hidden = !isXiangqi;
}

watch(() => [state.editor, state.preferences], draw);

byId("set-up").onclick = () => {
  const { game, node } = state;
  /** @type {Editor} */
  const editor = { pieces: piecesAt(game, node), side: turnAt(game, node), brush: game.board.isXiangqi ? "carry" : [0] };
  update({ editor, selected: null });
};
sideChooser.onchange = () => edit({ side: sideChooser.selectedIndex });
// The generals stay, since no position is without them.
byId("editor-clear").onclick = () => edit({ pieces: state.editor?.pieces.filter((piece) => piece[3] === "帥" || piece[3] === "將") });
byId("editor-start").onclick = () => start(state.game.variant).then(({ pieces }) => state.editor && edit({ pieces, side: 0 }), explain("refused"));
byId("editor-cancel").onclick = () => update({ editor: null, selected: null });
byId("editor-done").onclick = () => editedPosition().then(study, explain("badPosition"));
