// The dialog that lists the games of a file.

import { byId, element, fill } from "../../web/dom.js";
import { call } from "./api.js";
import { openGame } from "./navigation.js";
import { dismiss, explain } from "./notice.js";
import { state } from "./state.js";
import { cause, say } from "./text.js";

/** The search box finds the others. */
const MAX_ROWS = 300;
const dialog = byId("picker");
let shown;

async function pick(file, index) {
  const described = await call({ pick: [file, index] }).finally(() => dialog.close());
  openGame(described, { mode: described.nodes.length ? "review" : "study", file: { ...file, index } });
}

function row({ players, title, date, result, plies, fault, index }) {
  const cell = (className, text) => element("span", { className }, text);
  if (fault) return element("div", { className: "game" }, cell("faint", index + 1), cell("fault", say("unreadable", fault)));
  const ariaCurrent = String(state.file?.id === shown.file.id && state.file.index === index);
  const onclick = () => pick(shown.file, index).catch(explain("refused"));
  const about = [title, date, say("plies", plies)].filter(Boolean).join(" · ");
  const names = element("span", {}, cell("names", players.map((name) => name || "?").join(" – ")), cell("about faint", about));
  return element("button", { className: "game", ariaCurrent, onclick }, cell("faint", index + 1), names, cell("", result));
}

function draw() {
  const words = byId("filter").value.toLowerCase().split(/\s+/);
  const matches = shown.games.filter(({ text }) => words.every((word) => text.includes(word))).slice(0, MAX_ROWS);
  fill(byId("games"), matches.map(row));
  fill(byId("listed"), say("listed", matches.length, shown.games.length));
}

/** Opens the only game of a file that the server holds, or else has the user choose. */
export async function browse({ id, name, encoding }) {
  const { games, failure } = await call({ list: { id, encoding } });
  const file = { id, name, encoding, count: games.length };
  if (games.length === 1 && !games[0].fault && !failure) return pick(file, 0);
  const searchable = (game, index) => ({ ...game, index, text: [index + 1, game.players, game.title, game.date].join(" ").toLowerCase() });
  if (shown?.file.id !== id) byId("filter").value = "";
  shown = { file, games: games.map(searchable) };
  fill(byId("file-name"), name);
  fill(byId("failure"), failure && say("unreadable", cause(failure.error)));
  byId("encoding").value = encoding ?? "";
  draw();
  dismiss();
  if (!dialog.open) dialog.showModal();
}

byId("filter").oninput = draw;
byId("encoding").onchange = ({ target }) => browse({ ...shown.file, encoding: target.value || null }).catch(explain("refused"));
byId("pick-game").onclick = () => browse(state.file).catch(explain("refused"));
