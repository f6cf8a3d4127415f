// Clicks and drags on the board.

import { byId } from "../../web/dom.js";
import { board, shownPieces } from "./board_view.js";
import { paint, shift } from "./editor.js";
import { mayMove, tryRoute } from "./moving.js";
import { state, update } from "./state.js";
import { turnAt } from "./tree.js";

/** A press that strays less than this many pixels is a click. */
const CLICK_SLACK = 5;
const svg = byId("board", SVGSVGElement);
/**
 * The press that has picked a piece up.
 * @type {{ point: Point, x: number, y: number, wasSelected: boolean, isDragging: boolean } | null}
 */
let grip = null;

/** @param {unknown} a @param {unknown} b */
const isSame = (a, b) => String(a) === String(b);
const carriesPieces = () => state.game.board.isXiangqi && (state.editor ? state.editor.brush === "carry" : mayMove());
/** @param {Point} from @param {Point | null} to @param {boolean} isAnimated */
const move = (from, to, isAnimated) => (state.editor ? shift(from, to) : to && tryRoute(from, to, isAnimated));

/** @param {Point} point */
function canPickUp(point) {
  const piece = shownPieces().find((each) => isSame(each.slice(0, 2), point));
  return piece !== undefined && (Boolean(state.editor) || piece[2] === turnAt(state.game, state.node));
}

function letGo() {
  if (grip) board.carry(grip.point);
  grip = null;
}

svg.addEventListener("pointerdown", (event) => {
  if (!state.game || event.button !== 0 || !carriesPieces()) return;
  const [point, { selected }] = [board.pointAt(event), state];
  letGo();
  if (point && canPickUp(point)) {
    grip = { point, x: event.clientX, y: event.clientY, wasSelected: isSame(selected, point), isDragging: false };
    svg.setPointerCapture(event.pointerId);
    update({ selected: point });
  } else if (point && selected) move(selected, point, true);
  else update({ selected: null });
});

svg.addEventListener("pointermove", (event) => {
  if (grip) {
    grip.isDragging ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > CLICK_SLACK;
    if (grip.isDragging) board.carry(grip.point, event);
  } else if (state.game && !state.game.board.isXiangqi && event.pointerType === "mouse") {
    const hovered = board.pointAt(event)?.[0] ?? null;
    if (hovered !== state.hovered) update({ hovered });
  }
});

svg.addEventListener("pointerup", (event) => {
  if (!grip) return;
  const [{ point, wasSelected, isDragging }, target] = [grip, board.pointAt(event)];
  letGo();
  // A key may have changed the position during the drag.
  if (!isSame(state.selected, point)) return;
  if (isDragging && !isSame(point, target)) move(point, target, false);
  else if (wasSelected) update({ selected: null });
});

svg.addEventListener("click", (event) => {
  const point = state.game && board.pointAt(event);
  if (!point || carriesPieces()) return;
  if (state.editor) paint(state.editor, point);
  else if (!state.game.board.isXiangqi) tryRoute(null, point);
});

svg.addEventListener("pointercancel", letGo);
svg.addEventListener("pointerleave", () => update({ hovered: null }));
