// An event's page: the cross table chooses games, and the board replays one.

import { Board } from "../../web/board.js";
import { byId, element, fill } from "../../web/dom.js";

/** The cross table's columns: the name, and the first of the results against each player. */
const [NAME, FIRST_OPPONENT] = [1, 5];
/** @type {EventPage} */
const { table, games, boards } = JSON.parse(document.querySelector("script[type='application/json']")?.textContent ?? "");
const [headings, ...rows] = table;
const board = new Board(byId("board", SVGSVGElement));
let [game, ply] = [games[0], 0];

/** The pieces of `game` after `plies` moves. @param {number} plies */
function piecesAfter(plies) {
  let pieces = game.pieces;
  game.moves.slice(0, plies).forEach(([[from, to]], index) => {
    /** @param {Piece} piece @param {Point | null} point */
    const isOn = ([column, row], point) => column === point?.[0] && row === point[1];
    const glyph = pieces.find((piece) => isOn(piece, from))?.[3];
    pieces = [...pieces.filter((piece) => !isOn(piece, from) && !isOn(piece, to)), [...to, (game.firstMover + index) % 2, glyph]];
  });
  return pieces;
}

/** @param {number} wanted */
function showPly(wanted) {
  ply = Math.max(0, Math.min(game.moves.length, wanted));
  const [route, text] = game.moves[ply - 1] ?? [null, "the start"];
  document.body.classList.toggle("connect", !boards[game.variant].isXiangqi);
  board.draw({ board: boards[game.variant], pieces: piecesAfter(ply), route });
  const players = game.players.map((name, side) => [element("span", { className: `dot side${side}` }), name, " "]);
  fill(byId("caption"), players, element("span", { className: "faint" }, `· ${ply} of ${game.moves.length}: ${text}`));
}

/** Lists the games in which all of `names` play, and opens the first. @param {string[]} names */
function listGames(names) {
  const chosen = games.filter(({ players }) => names.every((name) => players.includes(name)));
  const buttons = chosen.map((listed) => {
    const button = element("button", {}, `${listed.players.join(" – ")}  ${listed.result}`, element("small", {}, listed.reason));
    button.onclick = () => {
      buttons.forEach((other) => other.classList.toggle("chosen", other === button));
      game = listed;
      showPly(Infinity);
    };
    return button;
  });
  fill(byId("filter"), names.length ? `Games of ${names.join(" and ")}` : "All games");
  fill(byId("games"), buttons);
  buttons[0]?.click();
}

/** @param {string[]} row */
function tableRow(row) {
  const cells = row.map((text, column) => {
    const opponent = rows[column - FIRST_OPPONENT]?.[NAME];
    const names = column === NAME ? [text] : opponent !== undefined && text !== "-" && [row[NAME], opponent];
    return element("td", {}, names ? element("button", { onclick: () => listGames(names) }, text) : text);
  });
  return element("tr", {}, cells);
}

/** @type {[id: string, key: string, ply: () => number][]} */
const steps = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => ply - 1],
  ["forward", "ArrowRight", () => ply + 1],
  ["last", "End", () => Infinity],
];
for (const [id, key, target] of steps) {
  byId(id).onclick = () => showPly(target());
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey) return;
    event.preventDefault();
    showPly(target());
  });
}

fill(byId("table"), element("tr", {}, headings.map((text) => element("th", {}, text))), rows.map(tableRow));
listGames([]);
