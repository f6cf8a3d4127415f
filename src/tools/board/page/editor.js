// Setting up a position. The brush is "carry", "erase", or a piece as [side, glyph].

import { drawPiece } from "../../web/board.js";
import { byId, element, fill, shape } from "../../web/dom.js";
import { start } from "./api.js";
import { explain } from "./notice.js";
import { state, update, watch } from "./state.js";
import { studyFen } from "./study_panel.js";
import { say, sideName } from "./text.js";
import { piecesAt, turnAt } from "./tree.js";

const GLYPHS = ["帥仕相傌俥炮兵", "將士象馬車砲卒"];
const FEN_LETTERS = ["KABNRCP", "kabnrcp"];

const edit = (changes) => update({ editor: { ...state.editor, ...changes } });
const without = (point) => state.editor.pieces.filter((piece) => String(piece.slice(0, 2)) !== String(point));
const pieceOn = (point) => state.editor.pieces.find((piece) => String(piece.slice(0, 2)) === String(point));

/** Uses the brush on `point`. In connect-N it acts on the top of the column. */
export function paint(point) {
  const [{ brush, pieces }, { board }] = [state.editor, state.game];
  if (!board.isXiangqi) {
    const height = pieces.filter(([column]) => column === point[0]).length;
    point = [point[0], brush === "erase" ? height - 1 : height];
    if (point[1] === board.rowCount) return;
  }
  const isRemoval = brush === "erase" || String(pieceOn(point)?.slice(2)) === String(brush);
  edit({ pieces: isRemoval ? without(point) : [...without(point), [...point, ...brush]] });
}

/** Moves the piece on `from` to `to`, or off the board if that is null. */
export function shift(from, to) {
  const piece = pieceOn(from).slice(2);
  edit({ pieces: without(from) });
  if (to) edit({ pieces: [...without(to), [...to, ...piece]] });
  update({ selected: null });
}

function fen() {
  const { board } = state.game;
  const letter = (piece) => (board.isXiangqi ? FEN_LETTERS[piece[2]][GLYPHS[piece[2]].indexOf(piece[3])] : "Pp"[piece[2]]);
  const rows = Array.from({ length: board.rowCount }, (_, row) => {
    const cells = board.columns.map((_, column) => pieceOn([column, row]));
    return cells.map((piece) => (piece ? letter(piece) : ".")).join("").replace(/\.+/g, (gap) => gap.length);
  });
  return rows.reverse().join("/") + (board.isXiangqi ? ` ${"wb"[state.editor.side]}` : "");
}

function brushButton(brush, title, draw) {
  const ariaPressed = String(String(brush) === String(state.editor.brush));
  const onclick = () => update({ editor: { ...state.editor, brush }, selected: null });
  const button = element("button", { title, ariaLabel: title, ariaPressed, onclick });
  const svg = button.appendChild(document.createElementNS(byId("board").namespaceURI, "svg"));
  svg.setAttribute("viewBox", "-50 -48 100 100");
  draw(svg);
  return button;
}

function draw() {
  const { editor, game, preferences } = state;
  document.body.classList.toggle("editing", Boolean(editor));
  if (!editor) return;
  const { isXiangqi } = game.board;
  const piece = (side, glyph) => {
    const title = `${sideName(side)} ${glyph ?? ""}`.trim();
    return brushButton(glyph ? [side, glyph] : [side], title, (svg) => drawPiece(svg, side, glyph, preferences.pieces === "letters"));
  };
  const pieces = (side) => (isXiangqi ? [...GLYPHS[side]].map((glyph) => piece(side, glyph)) : [piece(side)]);
  const tool = (name) => brushButton(name, say(name), (svg) => shape(svg, "use", { href: `#i-${name}`, class: "icon", x: -30, y: -28, width: 60, height: 60 }));
  const focused = [...byId("palette").children].indexOf(document.activeElement);
  fill(byId("palette"), pieces(0), isXiangqi && tool("carry"), pieces(1), tool("erase")).children[focused]?.focus();
  fill(byId("editor-help"), say(isXiangqi ? "setUpXiangqi" : "setUpConnect"));
  fill(byId("editor-side"), [0, 1].map((side) => element("option", { selected: side === editor.side }, say("toMove", sideName(side)))));
  byId("editor-side").hidden = !isXiangqi;
}

watch(() => [state.editor, state.preferences], draw);

byId("set-up").onclick = () => {
  const { game, node } = state;
  const editor = { pieces: piecesAt(game, node), side: turnAt(game, node), brush: game.board.isXiangqi ? "carry" : [0] };
  update({ editor, selected: null });
};
byId("editor-side").onchange = ({ target }) => edit({ side: target.selectedIndex });
// The generals stay, since no position is without them.
byId("editor-clear").onclick = () => edit({ pieces: state.editor.pieces.filter((piece) => ["帥", "將"].includes(piece[3])) });
byId("editor-start").onclick = () => start(state.game.variant).then(({ pieces }) => state.editor && edit({ pieces, side: 0 }), explain("refused"));
byId("editor-cancel").onclick = () => update({ editor: null, selected: null });
byId("editor-done").onclick = () => studyFen(fen());
