"use strict";

/** The distance between two points of the board, in SVG units. */
const CELL = 100;

function shape(parent, name, attributes, text) {
  const node = document.createElementNS(parent.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  if (text !== undefined) node.textContent = text;
  parent.append(node);
  return node;
}

/** Draws the position after `step`, with its move marked and an arrow for the better one. */
function drawBoard(svg, game, step, isFlipped) {
  const [columns, rows] = [game.columns.length, game.rowCount];
  const at = ([column, row]) =>
    isFlipped ? [(columns - 1 - column) * CELL, row * CELL] : [column * CELL, (rows - 1 - row) * CELL];
  const [width, height, margin] = [(columns - 1) * CELL, (rows - 1) * CELL, 88];
  const frame = { x: -margin, y: -margin, width: width + 2 * margin, height: height + 2 * margin };
  svg.replaceChildren();
  svg.setAttribute("viewBox", Object.values(frame).join(" "));
  shape(svg, "rect", { ...frame, rx: 18, fill: game.isXiangqi ? "#ecc88d" : "#2458a8" });
  (game.isXiangqi ? drawLines : drawHoles)(svg, width, height);

  const label = { "font-size": 24, fill: game.isXiangqi ? "#7a5526" : "#c5d8f5" };
  game.columns.forEach((name, column) => shape(svg, "text", { ...label, x: at([column, 0])[0], y: height + 67 }, name));
  for (let row = 0; row < rows; row++) {
    shape(svg, "text", { ...label, x: -68, y: at([0, row])[1] }, game.isXiangqi ? row : row + 1);
  }
  for (const [column, row, side, glyph] of step.position.pieces) {
    drawPiece(svg, at([column, row]), side, game.isXiangqi ? glyph : null);
  }
  const [from, to] = (step.route ?? []).map((point) => point && at(point));
  const mark = game.isXiangqi ? "#1f6fd0" : "#fff";
  if (from) shape(svg, "circle", { cx: from[0], cy: from[1], r: 13, fill: mark, opacity: 0.75 });
  if (to) shape(svg, "circle", { class: "last", cx: to[0], cy: to[1], r: 47, fill: "none", stroke: mark, "stroke-width": 6 });
  if (step.grade) {
    const [start, end] = step.betterRoute.map((point) => point && at(point));
    drawArrow(svg, start ?? [end[0], end[1] - 0.95 * CELL], end);
  }
}

function drawLines(svg, width, height) {
  const [near, far] = [4 * CELL, 5 * CELL];
  let path = "";
  for (let y = 0; y <= height; y += CELL) path += `M0 ${y}H${width}`;
  for (let x = CELL; x < width; x += CELL) path += `M${x} 0V${near}M${x} ${far}V${height}`;
  for (const y of [0, 7 * CELL]) path += `M300 ${y}l200 200M500 ${y}l-200 200`;
  // The corner marks where the cannons and soldiers start.
  const starts = [[1, 2], [7, 2], ...[0, 2, 4, 6, 8].map((file) => [file, 3])];
  for (const [file, rank] of starts.flatMap(([file, rank]) => [[file, rank], [file, 9 - rank]])) {
    for (const [dx, dy] of [[1, 1], [1, -1], [-1, 1], [-1, -1]]) {
      if (file + dx >= 0 && file + dx <= 8) path += `M${file * CELL + 22 * dx} ${rank * CELL + 8 * dy}h${-14 * dx}v${14 * dy}`;
    }
  }
  const ink = { fill: "none", stroke: "#6b4618" };
  shape(svg, "path", { ...ink, d: path, "stroke-width": 2.2 });
  shape(svg, "rect", { ...ink, width, height, "stroke-width": 5 });
  for (const [x, words] of [[200, "楚　河"], [600, "漢　界"]]) {
    shape(svg, "text", { class: "river", x, y: near + CELL / 2, "font-size": 52, fill: "#8a6230" }, words);
  }
}

function drawHoles(svg, width, height) {
  for (let cx = 0; cx <= width; cx += CELL) {
    for (let cy = 0; cy <= height; cy += CELL) shape(svg, "circle", { cx, cy, r: 42, fill: "#14346a" });
  }
}

/** A Xiangqi piece if it has a glyph, and otherwise a disc. */
function drawPiece(svg, [cx, cy], side, glyph) {
  const colour = side ? "var(--second)" : "var(--first)";
  const piece = shape(svg, "g", { class: "piece" });
  if (glyph) {
    shape(piece, "circle", { cx: cx + 2, cy: cy + 4, r: 44, fill: "#0004" });
    shape(piece, "circle", { cx, cy, r: 44, fill: "#fcf0d6", stroke: "#9a7238", "stroke-width": 2 });
    shape(piece, "circle", { cx, cy, r: 37, fill: "none", stroke: colour, "stroke-width": 2.5 });
    shape(piece, "text", { class: "glyph", x: cx, y: cy - 2, "font-size": 50, fill: colour }, glyph);
  } else {
    shape(piece, "circle", { cx, cy, r: 42, fill: colour });
    shape(piece, "circle", { cx, cy, r: 30, fill: "none", stroke: "#0002", "stroke-width": 5 });
  }
}

function drawArrow(svg, [x0, y0], [x1, y1]) {
  const length = Math.hypot(x1 - x0, y1 - y0);
  const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  shape(svg, "path", {
    class: "arrow",
    d: `M14 -9H${length - 44}V-25L${length} 0L${length - 44} 25V9H14Z`,
    transform: `translate(${x0} ${y0}) rotate(${degrees})`,
    fill: "#1fa457",
    stroke: "#fff8",
    "stroke-width": 2,
    opacity: 0.88,
  });
}
