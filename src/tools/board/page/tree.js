// The tree of moves.

const EVALUATION = /\[%eval ([^\]]*)\]\s*/;

/**
 * A score in a comment is for programs: it is kept apart, and written again on saving.
 * @param {Partial<Notes>} notes
 * @returns {Notes}
 */
function notesOf({ preface = "", comment = "", glyphs = [], evaluation, review, clocks }) {
  evaluation ??= comment.match(EVALUATION)?.[1];
  return { preface, comment: comment.replace(EVALUATION, ""), glyphs, evaluation, review, clocks };
}

/** @param {TreeNode} parent @param {Step} step @param {Partial<Notes>} notes @returns {MoveNode} */
function addChild(parent, { move, route, names }, notes = {}) {
  const node = { move, route, names, ...notesOf(notes), parent, children: [], ply: parent.ply + 1 };
  parent.children.push(node);
  return node;
}

/**
 * The game that the server or `toList` describes, and its nodes in the order listed, the root first.
 * @param {PlainGame} plain
 * @returns {[Game, TreeNode[]]}
 */
export function fromList({ nodes, comment, review, ...header }) {
  /** @type {RootNode} */
  const root = { ...notesOf({ comment, review }), parent: null, children: [], ply: 0 };
  /** @type {TreeNode[]} */
  const all = [root];
  for (const listed of nodes) all.push(addChild(all[listed.parent], listed, listed));
  return [{ ...header, root }, all];
}

/**
 * The game as plain data, and each node's number in it.
 * @param {Game} game
 * @returns {[PlainGame, Map<TreeNode, number>]}
 */
export function toList({ root, ...header }) {
  /** @type {Map<TreeNode, number>} */
  const numbers = new Map([[root, 0]]);
  /** @type {PlainGame["nodes"]} */
  const nodes = [];
  for (const [parent, number] of numbers) {
    for (const node of parent.children) {
      const { move, route, names } = node;
      numbers.set(node, nodes.push({ parent: number, move, route, names, ...notesOf(node) }));
    }
  }
  return [{ ...header, comment: root.comment, review: root.review, nodes }, numbers];
}

/**
 * The node that `steps` reach from `start`; those that are new are added.
 * @param {TreeNode} start
 * @param {Step[]} steps
 */
export function extend(start, steps) {
  return steps.reduce((node, step) => node.children.find((known) => known.move === step.move) ?? addChild(node, step), start);
}

/**
 * The nodes after the root, up to `node`.
 * @param {TreeNode} node
 */
export function pathTo(node) {
  const path = [];
  for (; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

/**
 * The line that continues from `node` to its end.
 * @param {TreeNode} node
 */
export function lineAfter(node) {
  const line = [];
  for (let next = node.children[0]; next; next = next.children[0]) line.push(next);
  return line;
}

/**
 * `node` and its line to the end.
 * @param {TreeNode} node
 */
export const lineFrom = (node) => [node, ...lineAfter(node)];

/** @param {MoveNode} node */
export const isFirstChild = (node) => node.parent.children[0] === node;

/**
 * Makes the line to `node` the main line.
 * @param {TreeNode} node
 */
export function promote(node) {
  for (const each of pathTo(node)) each.parent.children = [each, ...each.parent.children.filter((other) => other !== each)];
}

/** @param {MoveNode} node */
export function remove(node) {
  node.parent.children = node.parent.children.filter((other) => other !== node);
}

/**
 * The side to move at `node`: 0 or 1.
 * @param {Game} game
 * @param {TreeNode} node
 */
export const turnAt = (game, node) => (game.side + node.ply) % 2;

/**
 * The number of the move that leads to `ply`, and its side. Numbers go on from the FEN's.
 * @param {Game} game
 * @param {number} ply
 */
export function numberOf(game, ply) {
  const halfMoves = game.side + ply - 1;
  return [Number(game.fen.split(" ").at(-1)) + Math.floor(halfMoves / 2), halfMoves % 2];
}

/**
 * The pieces at `node`. They need no server, so the game outlasts it.
 * @param {Game} game
 * @param {TreeNode} node
 */
export function piecesAt(game, node) {
  const pieces = new Map(game.pieces.map((piece) => [String(piece.slice(0, 2)), piece]));
  for (const { route: [from, to], parent } of pathTo(node)) {
    const moved = pieces.get(String(from));
    pieces.set(String(to), moved ? [...to, moved[2], moved[3]] : [...to, turnAt(game, parent)]);
    pieces.delete(String(from));
  }
  return [...pieces.values()];
}

/** @param {Game} game @param {string} name */
export const tag = (game, name) => game.tags.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];

/**
 * Sets tags, or removes those whose value is null.
 * @param {Game} game
 * @param {Record<string, string | null>} values
 */
export function setTags(game, values) {
  game.tags = game.tags.filter(([name]) => !(name in values));
  for (const [name, value] of Object.entries(values)) if (value !== null) game.tags.push([name, value]);
}
