// The tree of moves.

import { joinComment, resultInTags, splitComment, tagsWithResult, valueOf } from "./result.js";

/**
 * A node after `parent`, which does not yet list it among its children.
 * @param {TreeNode} parent
 * @param {Step} step
 * @returns {MoveNode}
 */
export function newNode(parent, { move, route, names }) {
  return { move, route, names, preface: "", comment: "", glyphs: [], parent, children: [], ply: parent.ply + 1 };
}

/**
 * Puts `node` at `index` among its parent's children, whether or not it is among them already.
 * @param {MoveNode} node
 * @param {number} index
 */
export function attach(node, index = Infinity) {
  detach(node);
  node.parent.children.splice(index, 0, node);
  return node;
}

/** @param {MoveNode} node */
export function detach(node) {
  node.parent.children = node.parent.children.filter((other) => other !== node);
}

/**
 * The game that the server or `toList` describes.
 * @param {PlainGame} plain
 * @returns {Game}
 */
export function fromList({ nodes, comment, review, entry = { id: null, stamps: [] }, ...header }) {
  /** @type {RootNode} */
  const root = { ...splitComment(comment), preface: "", glyphs: [], review, parent: null, children: [], ply: 0 };
  /** @type {TreeNode[]} */
  const all = [root];
  for (const { parent, ...listed } of nodes) {
    all.push(attach(Object.assign(newNode(all[parent], listed), listed, splitComment(listed.comment))));
  }
  endOf(root).result ??= resultInTags(header.tags);
  return { ...header, entry, root };
}

/**
 * The game as plain data.
 * @param {Game} game
 * @returns {PlainGame}
 */
export function toList(game) {
  const [{ root, ...header }, end] = [game, endOf(game.root)];
  /** @param {TreeNode} node */
  const commentOf = (node) => (node === end ? node.comment : joinComment(node.comment, node.result));
  /** @type {Map<TreeNode, number>} */
  const numbers = new Map([[root, 0]]);
  /** @type {PlainGame["nodes"]} */
  const nodes = [];
  for (const [parent, number] of numbers) {
    for (const node of parent.children) {
      const { move, route, names, preface, glyphs, review, clocks } = node;
      numbers.set(node, nodes.push({ parent: number, move, route, names, preface, comment: commentOf(node), glyphs, review, clocks }));
    }
  }
  return { ...header, tags: tagsOf(game), comment: commentOf(root), review: root.review, nodes };
}

/**
 * The game as the server takes it, with nothing that is empty or that it can work out.
 * @param {Game} game
 * @returns {SentGame}
 */
export function toSent(game) {
  const { tags, comment, review, nodes } = toList(game);
  /** @param {ShownVerdict | null} [verdict] */
  const short = (verdict) => (verdict ? { ...verdict, score: verdict.score.text, better: verdict.better.map(({ move }) => move) } : undefined);
  const sent = nodes.map(({ parent, move, preface, comment, glyphs, review }) => {
    return { parent, move, preface: preface || undefined, comment: comment || undefined, glyphs: glyphs.length ? glyphs : undefined, review: short(review) };
  });
  return { tags, comment, review: short(review), nodes: sent };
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
 * Which child to take at each step from the root to `node`: its name in any copy of the tree.
 * @param {TreeNode} node
 */
export const addressOf = (node) => pathTo(node).map((each) => each.parent.children.indexOf(each));

/**
 * The node at `address`, or the last on the way that exists.
 * @param {Game} game
 * @param {number[]} address
 */
export function nodeAt(game, address) {
  /** @type {TreeNode} */
  let node = game.root;
  for (const index of address) {
    if (!node.children[index]) break;
    node = node.children[index];
  }
  return node;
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

/** @param {TreeNode} node */
export const lineFrom = (node) => [node, ...lineAfter(node)];

/** @param {TreeNode} node */
export const endOf = (node) => lineAfter(node).at(-1) ?? node;

/**
 * `node` and all that follows it, in any variation.
 * @param {TreeNode} node
 */
export function subtree(node) {
  const nodes = [node];
  for (const each of nodes) nodes.push(...each.children);
  return nodes;
}

/** @param {MoveNode} node */
export const isFirstChild = (node) => node.parent.children[0] === node;

/** @param {Game} game */
export const isReviewed = (game) => lineAfter(game.root).some((node) => node.review);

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

/** @param {Game} game */
export const tagsOf = (game) => tagsWithResult(game.tags, endOf(game.root).result);

/** @param {Game} game @param {string} name */
export const tag = (game, name) => valueOf(game.tags, name);
