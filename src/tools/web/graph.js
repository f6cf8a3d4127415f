// Draws the first player's winning chances through a game: its colour above the middle, the other's below.

import { shape } from "./dom.js";

const GRAPH = { width: 1000, height: 200, padding: 10 };

/** @typedef {{ chances?: number, grade?: string | null }} GraphPoint One without chances is left out. */

/**
 * `onPick` gets the index that is clicked.
 * @param {SVGSVGElement} svg
 * @param {GraphPoint[]} points
 * @param {number} current
 * @param {(index: number) => void} onPick
 */
export function drawGraph(svg, points, current, onPick) {
  const [middle, last] = [GRAPH.height / 2, Math.max(1, points.length - 1)];
  /** @param {number} index */
  const x = (index) => (index * GRAPH.width) / last;
  /** @param {GraphPoint} point */
  const y = ({ chances = 0.5 }) => middle - (chances - 0.5) * (GRAPH.height - 2 * GRAPH.padding);
  const known = [...points.keys()].filter((index) => points[index].chances !== undefined);
  const curve = known.map((index) => `${x(index)},${y(points[index])}`).join(" ");
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${GRAPH.width} ${GRAPH.height}`);
  svg.setAttribute("preserveAspectRatio", "none");
  for (const side of [0, 1]) {
    shape(shape(svg, "clipPath", { id: `half${side}` }), "rect", { y: side * middle, width: GRAPH.width, height: middle });
    const area = `${x(known[0] ?? 0)},${middle} ${curve} ${x(known.at(-1) ?? 0)},${middle}`;
    shape(svg, "polygon", { class: `area side${side}`, points: area, "clip-path": `url(#half${side})` });
  }
  shape(svg, "path", { class: "axis", d: `M0 ${middle}H${GRAPH.width}` });
  shape(svg, "polyline", { class: "curve", points: curve });
  shape(svg, "path", { class: "cursor", d: `M${x(current)} 0V${GRAPH.height}` });
  points.forEach((point, index) => {
    // A line of no length with round caps stays a circle however the graph is stretched.
    if (point.grade) shape(svg, "path", { class: `error ${point.grade}`, d: `M${x(index)} ${y(point)}h0` });
  });
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect();
    onPick(Math.min(points.length - 1, Math.max(0, Math.round(((event.clientX - box.left) / box.width) * last))));
  };
}
