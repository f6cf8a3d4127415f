// The tree of moves. A node has its step (`move`, `route`, `names`), what was written of it (`preface`, `comment`,
// `glyphs`, `evaluation`), and perhaps a `review` and the `clocks` after it. Its first child continues its line.

const SAVED_FIELDS = ["move", "route", "names", "preface", "comment", "glyphs", "evaluation", "review", "clocks"];
const EVALUATION = /\[%eval ([^\]]*)\]\s*/;

function newNode(parent, fields) {
  const node = { preface: "", comment: "", glyphs: [], ...fields, parent, children: [], ply: parent ? parent.ply + 1 : 0 };
  // A score in a comment is for programs: it is kept apart, and written again on saving.
  node.evaluation ??= node.comment.match(EVALUATION)?.[1];
  node.comment = node.comment.replace(EVALUATION, "");
  parent?.children.push(node);
  return node;
}

/** The game that the server or `toList` describes, and its nodes in the order listed, the root first. */
export function fromList({ nodes, comment, review, ...header }) {
  const all = [newNode(null, { comment, review })];
  for (const listed of nodes) all.push(newNode(all[listed.parent], listed));
  return [{ ...header, root: all[0] }, all];
}

/** The game as plain data, and each node's number in it. */
export function toList({ root, ...header }) {
  const [numbers, nodes] = [new Map([[root, 0]]), []];
  for (const [parent, number] of numbers) {
    for (const node of parent.children) {
      numbers.set(node, nodes.push({ parent: number, ...Object.fromEntries(SAVED_FIELDS.map((name) => [name, node[name]])) }));
    }
  }
  return [{ ...header, comment: root.comment, review: root.review, nodes }, numbers];
}

/** The node that `steps` reach from `start`; those that are new are added. */
export function extend(start, steps) {
  const child = (node, { move, route, names }) =>
    node.children.find((known) => known.move === move) ?? newNode(node, { move, route, names });
  return steps.reduce(child, start);
}

/** The nodes after the root, up to `node`. */
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

/** `node` and its line to the end. */
export function lineFrom(node) {
  const line = [];
  for (; node; node = node.children[0]) line.push(node);
  return line;
}

export const isFirstChild = (node) => node.parent.children[0] === node;

/** Makes the line to `node` the main line. */
export function promote(node) {
  for (const each of pathTo(node)) each.parent.children = [each, ...each.parent.children.filter((other) => other !== each)];
}

export function remove(node) {
  node.parent.children = node.parent.children.filter((other) => other !== node);
}

/** The side to move at `node`: 0 or 1. */
export const turnAt = (game, node) => (game.side + node.ply) % 2;

/** The number of the move that leads to `ply`, and its side. Numbers go on from the FEN's. */
export function numberOf(game, ply) {
  const halfMoves = game.side + ply - 1;
  return [Number(game.fen.split(" ").at(-1)) + Math.floor(halfMoves / 2), halfMoves % 2];
}

/** The pieces at `node` as [column, row, side, glyph]. They need no server, so the game outlasts it. */
export function piecesAt(game, node) {
  const pieces = new Map(game.pieces.map(([column, row, ...piece]) => [String([column, row]), piece]));
  for (const { route: [from, to], parent } of pathTo(node)) {
    pieces.set(String(to), from ? pieces.get(String(from)) : [turnAt(game, parent)]);
    pieces.delete(String(from));
  }
  return [...pieces].map(([point, piece]) => [...point.split(",").map(Number), ...piece]);
}

export const tag = (game, name) => game.tags.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];

/** Sets tags, or removes those whose value is null. */
export function setTags(game, values) {
  const others = game.tags.filter(([name]) => !(name in values));
  game.tags = [...others, ...Object.entries(values).filter(([, value]) => value !== null)];
}
