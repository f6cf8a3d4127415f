// Puts either game's board together from the parts that `diagram/drawing.rs` makes, and adds the marks.

import { shape } from "./dom.js";

/** The distance between two points, in SVG units. */
const CELL = 100;

/** @param {Element} parent @param {Shape[]} shapes */
function drawShapes(parent, shapes) {
  for (const [name, attributes, text, children] of shapes) drawShapes(shape(parent, name, attributes, text), children);
}

/**
 * A piece, centred on the origin. Only one of Xiangqi has a glyph.
 * @param {Element} parent
 * @param {Drawing} drawing
 * @param {number} side
 * @param {string} [glyph]
 * @param {boolean} [hasLetters]
 */
export function drawPiece(parent, drawing, side, glyph, hasLetters) {
  const piece = shape(parent, "g", { class: `piece side${side}` });
  drawShapes(piece, drawing.piece);
  if (glyph) shape(piece, "text", drawing.glyph[1], hasLetters ? drawing.letters[glyph] : glyph);
}

export class Board {
  #svg;
  /** Nothing reads it before the first `draw`. */
  #scene = /** @type {Scene} */ ({});
  /** @type {Map<string, { group: SVGGElement, key: string }>} */
  #layers = new Map();
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
  }

  /** @param {Scene} scene */
  draw(scene) {
    this.#scene = scene;
    this.#layer("ground", [scene.notation], this.#drawGround);
    this.#layer("under", [scene.route, scene.check, scene.threats, scene.ghost], this.#drawUnder);
    this.#layer("pieces", [scene.pieces, scene.hasLetters], this.#drawPieces);
    const { route, selected, targets, line, arrows, values, badge, pieces } = scene;
    this.#layer("over", [route, selected, targets, line, arrows, values, badge, pieces], this.#drawOver);
  }

  /**
   * The point under a pointer event, or null off the board. Above a connect board it is the top of the column.
   * @param {MouseEvent} event
   * @returns {Point | null}
   */
  pointAt(event) {
    const { board, isFlipped } = this.#scene;
    const { x, y } = this.#locate(event);
    const [columns, rows] = [board.columns.length, board.rowCount];
    const [across, down] = [Math.round(x / CELL), Math.round(y / CELL)];
    const top = board.isXiangqi ? 0 : -1;
    if (across < 0 || across >= columns || down < top || down >= rows) return null;
    const row = Math.max(0, down);
    return isFlipped ? [columns - 1 - across, row] : [Math.abs(across), rows - 1 - row];
  }

  /**
   * Has the piece on `point` follow a pointer event or, without one, go back to its point.
   * @param {Point} point
   * @param {MouseEvent} [event]
   */
  carry(point, event) {
    const holder = this.#pieces.get(String(point));
    if (!holder) return;
    if (event && holder.nextSibling) holder.parentNode?.append(holder);
    const { x, y } = event ? this.#locate(event) : this.#at(point);
    holder.setAttribute("transform", `translate(${x} ${y})${event ? " scale(1.12)" : ""}`);
  }

  /** @param {MouseEvent} event */
  #locate(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
  }

  /** @param {Point} point */
  #at([column, row]) {
    const { board, isFlipped } = this.#scene;
    const [across, down] = isFlipped ? [board.columns.length - 1 - column, row] : [column, board.rowCount - 1 - row];
    return { x: across * CELL, y: down * CELL };
  }

  /** @param {Element} layer @param {Point} point @param {string} className */
  #place(layer, point, className = "") {
    const { x, y } = this.#at(point);
    return shape(layer, "g", { class: className, transform: `translate(${x} ${y})` });
  }

  /**
   * A layer is drawn again only if its inputs change, so that analysis disturbs no drag and no animation.
   * @param {string} name
   * @param {unknown[]} inputs
   * @param {(layer: Element, scene: Scene) => void} paint
   */
  #layer(name, inputs, paint) {
    const { board, isFlipped } = this.#scene;
    const [drawn, key] = [this.#layers.get(name), JSON.stringify([board.isXiangqi, board.drawing.viewBox, isFlipped, inputs])];
    if (drawn?.key === key) return;
    const group = drawn?.group ?? shape(this.#svg, "g", { class: name });
    this.#layers.set(name, { group, key });
    paint.call(this, group, this.#scene);
  }

  /** @param {Element} layer @param {Scene} scene */
  #drawGround(layer, { board, isFlipped = false, notation = 0 }) {
    const { viewBox, ground, river, labels } = board.drawing;
    layer.replaceChildren();
    this.#svg.setAttribute("viewBox", viewBox.join(" "));
    this.#svg.classList.toggle("connect", !board.isXiangqi);
    drawShapes(layer, [...ground, ...river, ...labels[notation][Number(isFlipped)]]);
  }

  /** @param {Element} layer @param {Scene} scene */
  #drawUnder(layer, { board, route, check, threats = [], ghost }) {
    layer.replaceChildren();
    if (route?.[0]) {
      shape(this.#place(layer, route[0]), "circle", { class: "origin", r: 17 });
      shape(this.#place(layer, route[1]), "circle", { class: "last", cy: 1, r: 52 });
    }
    if (check) shape(this.#place(layer, check), "circle", { class: "check", cy: 1, r: 56 });
    for (const [column, row, side, label] of threats) {
      const mark = this.#place(layer, [column, row], `threat side${side}`);
      const isShared = threats.some((other) => other[0] === column && other[1] === row && other[2] !== side);
      shape(mark, "circle", { r: 35, "stroke-dashoffset": isShared ? side * 11 : 0 });
      if (!isShared || side === 0) shape(mark, "text", {}, label);
    }
    if (ghost) drawPiece(this.#place(layer, [ghost[0], ghost[1]], "ghost"), board.drawing, ghost[2]);
  }

  /**
   * The pieces that stay are kept, since laying out and painting their glyphs is slow.
   * @param {Element} layer
   * @param {Scene} scene
   */
  #drawPieces(layer, { board, pieces, hasLetters, route, isAnimated }) {
    const stale = this.#pieces;
    this.#pieces = new Map();
    for (const [column, row, side, letter] of pieces) {
      /** @type {Point} */
      const point = [column, row];
      const glyph = board.isXiangqi ? letter : undefined;
      const look = JSON.stringify([this.#at(point), side, glyph, hasLetters]);
      let holder = stale.get(String(point));
      if (holder?.dataset.look === look) stale.delete(String(point));
      else {
        holder = this.#place(layer, point);
        holder.dataset.look = look;
        drawPiece(holder, board.drawing, side, glyph, hasLetters);
      }
      this.#pieces.set(String(point), holder);
    }
    for (const holder of stale.values()) holder.remove();
    if (!isAnimated || !route || matchMedia("(prefers-reduced-motion)").matches) return;
    const [from, to] = [this.#at(route[0] ?? [route[1][0], board.rowCount - 1]), this.#at(route[1])];
    const holder = this.#pieces.get(String(route[1]));
    const moved = holder && layer.appendChild(holder).firstElementChild;
    const start = { transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)`, offset: 0 };
    moved?.animate([start], { duration: 180, easing: board.isXiangqi ? "ease-out" : "ease-in" });
  }

  /** @param {Element} layer @param {Scene} scene */
  #drawOver(layer, { board, route, selected, targets = [], line = [], arrows = [], values = [], badge }) {
    layer.replaceChildren();
    if (!board.isXiangqi && route) shape(this.#place(layer, route[1]), "circle", { class: "last", r: 10 });
    for (const point of line) shape(this.#place(layer, point), "circle", { class: "winning", r: 43 });
    if (selected) shape(this.#place(layer, selected), "circle", { class: "selected", cy: 1, r: 48 });
    for (const point of targets) {
      const isCapture = this.#pieces.has(String(point));
      shape(this.#place(layer, point), "circle", isCapture ? { class: "target capture", r: 48 } : { class: "target", r: 14 });
    }
    for (const [[from, to], className] of arrows) {
      const end = this.#at(to);
      if (from) drawArrow(layer, this.#at(from), end, className);
      else drawArrow(layer, { x: end.x, y: end.y - 50 }, { x: end.x, y: end.y + 28 }, className);
    }
    for (const [column, className, text] of values) {
      const value = this.#place(layer, [column, board.rowCount - 1], `value ${className}`);
      shape(value, "rect", { x: -45, y: -96, width: 90, height: 40, rx: 10 });
      shape(value, "text", { y: -76 }, text);
    }
    if (badge && route) {
      const mark = this.#place(layer, route[1], `badge ${badge[0]}`);
      shape(mark, "circle", { cx: 34, cy: -34, r: 21 });
      shape(mark, "text", { x: 34, y: -34 }, badge[1]);
    }
  }
}

/**
 * @param {Element} layer
 * @param {{ x: number, y: number }} from
 * @param {{ x: number, y: number }} to
 * @param {string} className
 */
function drawArrow(layer, from, to, className) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  shape(layer, "path", {
    class: `arrow ${className}`,
    d: `M22 -8H${length - 38}V-22L${length} 0L${length - 38} 22V8H22Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}
