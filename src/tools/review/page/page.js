// The review page. Its games follow it in the document, each in a script element of JSON.

import { Board } from "../../web/board.js";
import { all, byId, element, fill } from "../../web/dom.js";
import { drawGraph } from "../../web/graph.js";

/** @type {PageGame[]} */
const games = all("script[type='application/json']").map((data) => JSON.parse(data.textContent));
const GRADES = ["inaccuracy", "mistake", "blunder"];
const svg = byId("board", SVGSVGElement);
const board = new Board(svg);
const chooser = byId("games", HTMLSelectElement);
/** `current` is an index into the game's steps. In the main line it is the ply. */
let [game, current, isFlipped] = [games[0], 0, false];

/** @param {PageGame} game */
const titleOf = ({ players, result }) => `${players[0]} – ${players[1]}  ${result}`;
const mainLine = () => game.steps.slice(0, game.plies + 1);
/** @param {"span" | "p" | "td"} name @param {string | null} className @param {...Content} children */
const styled = (name, className, ...children) => element(name, { className: className ?? "" }, ...children);

/** @param {number} index @param {number} startPly */
function openGame(index, startPly) {
  [game, isFlipped] = [games[index], false];
  document.body.classList.toggle("connect", !game.board.isXiangqi);
  document.title = byId("title").textContent = titleOf(game);
  const tags = game.tags.filter(([, value]) => value.trim());
  const headline = tags.filter(([name]) => ["Title", "Event", "Date"].includes(name));
  fill(byId("subtitle"), headline.map(([, value]) => value).join(" · "));
  fill(byId("tags"), tags.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  fill(byId("moves"), mainLine().slice(1).map(moveCells));
  byId("flip").hidden = !game.board.isXiangqi;
  summarise();
  show(Math.max(0, Math.min(game.plies, startPly)));
}

/** @param {PageStep} step @param {number} index */
function moveCells(step, index) {
  const [text, score] = [styled("span", step.grade, step.text), element("small", {}, step.score)];
  const startsRow = step.side === 0 || index === 0 || game.steps[index].variations.length > 0;
  return [
    startsRow && element("span", {}, parseInt(step.number)),
    startsRow && step.side === 1 && element("span"),
    moveButton(index + 1, text, score),
    step.variations.map(variation),
  ];
}

/** @param {number} index @param {...Content} children */
const moveButton = (index, ...children) => element("button", { id: `step${index}`, onclick: () => show(index) }, children);

/** @param {number} first @returns {HTMLElement} */
function variation(first) {
  const parts = [];
  for (let /** @type {number | null} */ index = first; index !== null; index = game.steps[index].next) {
    const { preface, number, side, text, comment, variations } = game.steps[index];
    const button = moveButton(index, (index === first || side === 0) && element("small", {}, number), text);
    parts.push(styled("span", "comment", preface), button, styled("span", "comment", comment), variations.map(variation));
  }
  return element("div", { className: "variation" }, parts);
}

function summarise() {
  const head = element("tr", {}, ["", "Inaccuracies", "Mistakes", "Blunders"].map((name) => element("th", {}, name)));
  const rows = game.players.map((name, side) => {
    const counts = game.errors[side].map((count, grade) => styled("td", count ? GRADES[grade] : "faint", count));
    return element("tr", {}, element("td", {}, styled("span", `dot side${side}`), name), counts);
  });
  const { turningPoint } = game;
  if (turningPoint) {
    const { number, text } = game.steps[turningPoint];
    const button = element("button", { id: "turn", onclick: () => show(turningPoint) }, `Turning point: ${number} ${text}`);
    rows.push(element("tr", {}, element("td", { colSpan: 4 }, button)));
  }
  fill(byId("summary"), head, rows);
}

/** @param {number} wanted */
function show(wanted) {
  const step = game.steps[wanted];
  const isAnimated = wanted > 0 && step.parent === current;
  current = wanted;
  /** @type {Scene["arrows"]} */
  const arrows = step.grade && step.betterRoute ? [[step.betterRoute, "best"]] : [];
  board.draw({ board: game.board, pieces: step.pieces, route: step.route, isFlipped, isAnimated, arrows });
  let branchPoint = current;
  while (branchPoint > game.plies) branchPoint = game.steps[branchPoint].parent;
  drawGraph(byId("graph", SVGSVGElement), mainLine(), branchPoint, show);

  const name = styled("span", step.grade, current ? `${step.number} ${step.text}` : "Start");
  const agreement = step.betterLine ? `The engine's line: ${step.betterLine}` : "The engine's move too.";
  fill(
    byId("verdict"),
    styled("p", "headline", name, element("span", {}, step.score)),
    step.grade && styled("p", step.grade, step.criticism, current === game.turningPoint && " The turning point."),
    step.grade ? styled("p", "better", `Better: ${step.betterLine}`) : current > 0 && current <= game.plies && styled("p", "faint", agreement),
    step.comment && styled("p", "comment", step.comment),
  );

  const list = byId("moves");
  for (const button of all("#moves button")) button.classList.toggle("chosen", button.id === `step${current}`);
  list.scrollTop = (all("#moves .chosen")[0]?.offsetTop ?? 0) - list.clientHeight / 2;
}

/** @type {Record<string, () => void>} */
const actions = {
  first: () => show(0),
  back: () => show(game.steps[current].parent),
  forward: () => show(game.steps[current].next ?? current),
  last: () => show(game.plies),
  flip: () => {
    isFlipped = game.board.isXiangqi && !isFlipped;
    show(current);
  },
};
/** @type {Record<string, string>} */
const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", f: "flip" };
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = (event) => {
  if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
};
svg.addEventListener("click", (event) => {
  const box = svg.getBoundingClientRect();
  actions[(event.clientX - box.left) / box.width < 0.3 ? "back" : "forward"]();
});

fill(chooser, games.map((each, index) => element("option", {}, `${index + 1}. ${titleOf(each)}`)));
chooser.hidden = games.length < 2;
chooser.onchange = () => openGame(chooser.selectedIndex, 0);
// A link may end in the ply to open at, as in review.html#31.
openGame(0, parseInt(location.hash.slice(1)) || 0);
