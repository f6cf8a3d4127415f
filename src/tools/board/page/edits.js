// Changes to the tree that can be undone and redone. Each names only the nodes that it touches, so it can still be
// undone after the engine has moved or a review has run.

import { goTo } from "./navigation.js";
import { keep } from "./saving.js";
import { state } from "./state.js";
import { addressOf, attach, detach, newNode, nodeAt, pathTo, subtree } from "./tree.js";

/** @typedef {{ redo: () => TreeNode, undo: () => TreeNode }} Edit Each returns the node to show. */

/** @type {WeakMap<Game, { done: Edit[], undone: Edit[] }>} */
const histories = new WeakMap();

export function edits() {
  const history = histories.get(state.game) ?? { done: [], undone: [] };
  histories.set(state.game, history);
  return history;
}

/**
 * Whether a played game stops at `node`: it ended there, or it waits there for its next move.
 * @param {TreeNode} node
 */
const isEnd = (node) => Boolean(node.result) || node === state.match?.tip;

/**
 * The moves of a played game cannot be deleted.
 * @param {TreeNode} node
 */
export const isPlayed = (node) => subtree(node).some(isEnd);

/**
 * Where moves after `node` are added. In PGN, moves after the end of a game are a variation that repeats the last
 * move, and so they are here. That twin may be new, and not yet in the tree.
 * @param {TreeNode} node
 */
function continuation(node) {
  if (!node.parent || !isEnd(node)) return node;
  return node.parent.children.find((other) => other.move === node.move && !isEnd(other)) ?? newNode(node.parent, node);
}

/** Turns whatever follows the match's latest move into a variation. */
export function sealMatch() {
  const tip = state.match?.tip;
  const twin = tip?.children.length ? continuation(tip) : null;
  if (!tip || !twin?.parent) return;
  if (!twin.parent.children.includes(twin)) attach(twin);
  for (const child of tip.children.splice(0)) attach(Object.assign(child, { parent: twin }));
}

/** @param {TreeNode} node @param {boolean} [isAnimated] */
function show(node, isAnimated) {
  sealMatch();
  // A move that was taken back is no longer in the tree.
  goTo(nodeAt(state.game, addressOf(node)), isAnimated);
  keep();
}

/** @param {Edit} edit @param {boolean} [isAnimated] */
function perform(edit, isAnimated) {
  edits().done.push(edit);
  edits().undone = [];
  show(edit.redo(), isAnimated);
}

/** @param {"undo" | "redo"} way */
export function replay(way) {
  const { done, undone } = edits();
  const [from, to] = way === "undo" ? [done, undone] : [undone, done];
  const edit = from.pop();
  if (!edit) return;
  to.push(edit);
  show(edit[way]());
}

/**
 * Goes through `steps` from `start`. Those that are new become a variation, or continue a line that is not fixed.
 * @param {TreeNode} start
 * @param {Step[]} steps
 * @param {boolean} [isAnimated]
 */
export function follow(start, steps, isAnimated) {
  let node = start;
  for (const step of steps) {
    const parent = continuation(node);
    node = parent.children.find((known) => known.move === step.move) ?? newNode(parent, step);
  }
  const [first, ...rest] = pathTo(node).filter((each) => !each.parent.children.includes(each));
  if (!first) return goTo(node, isAnimated);
  for (const each of rest) attach(each);
  const undo = () => {
    detach(first);
    return start;
  };
  perform({ redo: () => attach(first) && node, undo }, isAnimated);
}

/** @param {MoveNode} node */
export function deleteFrom(node) {
  const index = node.parent.children.indexOf(node);
  const redo = () => {
    detach(node);
    return node.parent;
  };
  if (!isPlayed(node)) perform({ redo, undo: () => attach(node, index) });
}

/**
 * Makes the line to `node` the main line.
 * @param {TreeNode} node
 */
export function promote(node) {
  const [path, address] = [pathTo(node), addressOf(node)];
  /** @param {number[]} places */
  const reorder = (places) => {
    path.forEach((each, ply) => each.parent.children.includes(each) && attach(each, places[ply]));
    return node;
  };
  perform({ redo: () => reorder(address.map(() => 0)), undo: () => reorder(address) });
}

/** @type {Edit & { node: TreeNode, text: string } | null} */
let typing = null;

/**
 * All that is typed until `endTyping` is one edit.
 * @param {TreeNode} node
 * @param {string} text
 */
export function setComment(node, text) {
  if (typing?.node === node && edits().done.at(-1) === typing) {
    typing.text = text;
    return show(typing.redo());
  }
  const before = node.comment;
  /** @param {string} comment */
  const write = (comment) => Object.assign(node, { comment });
  const edit = { node, text, redo: () => write(edit.text), undo: () => write(before) };
  perform((typing = edit));
}

export const endTyping = () => (typing = null);
