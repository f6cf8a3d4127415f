// The odds that a stronger player gives in Xiangqi: pieces left off the board, or extra first moves.

import { ask, start } from "./api.js";

/**
 * The files of the giver's pieces that come off, counted from its own left.
 * @type {Record<string, number[]>}
 */
const REMOVED = { horse: [1], horses: [1, 7], chariot: [0] };
/** @type {Record<string, number>} */
const EXTRA_MOVES = { twoMoves: 1, threeMoves: 2 };
const RIVER_BANK = 4;

/** @param {string} [odds] */
export const extraMoves = (odds = "") => EXTRA_MOVES[odds] ?? 0;

/**
 * The start of a game in which the side `giver` gives `odds`.
 * @param {string} odds
 * @param {number} giver
 */
export async function startAtOdds(odds, giver) {
  const usual = await start("xiangqi");
  if (!REMOVED[odds]) return usual;
  const [board, ...rest] = usual.fen.split(" ");
  const [rows, home] = [board.split("/"), giver ? 0 : 9];
  const files = REMOVED[odds].map((file) => (giver ? 8 - file : file));
  rows[home] = [...rows[home]].map((letter, file) => (files.includes(file) ? "1" : letter)).join("");
  return start("xiangqi", [rows.join("/"), ...rest].join(" "));
}

/**
 * By custom an extra move does not cross the river, and so captures nothing.
 * @param {Step} step
 */
export const mayBeExtra = ({ route }) => route[1][1] <= RIVER_BANK;

/**
 * The position at `node` with Red to move again. No record can hold two moves in a row, so the game starts anew there.
 * @param {Game} game
 * @param {TreeNode} node
 */
export async function redAgain(game, node) {
  const { fen } = await ask(game, node, "position", null);
  return start("xiangqi", `${fen.split(" ")[0]} w`);
}
