// The dialog that lists the games of a file.

import { byId, element, fill } from "../../web/dom.js";
import { call } from "./api.js";
import { openGame } from "./navigation.js";
import { dismiss, explain } from "./notice.js";
import { state } from "./state.js";
import { cause, say } from "./text.js";

const filter = byId("filter", HTMLInputElement);
const encodings = byId("encoding", HTMLSelectElement);

/** The search box finds the others. */
const MAX_ROWS = 300;
const dialog = byId("picker", HTMLDialogElement);
/**
 * The file on show. Each row has the `text` that the search box looks in.
 * @type {{ file: Omit<OpenFile, "index">, rows: { game: FileRow, index: number, text: string }[] }}
 */
let shown;

/** @param {Omit<OpenFile, "index">} file @param {number} index */
async function pick(file, index) {
  const described = await call("pick", [file, index]).finally(() => dialog.close());
  openGame(described, { mode: described.nodes.length ? "review" : "study", file: { ...file, index } });
}

/** @param {{ game: FileRow, index: number }} row */
function row({ game, index }) {
  /** @param {string} className @param {Content} text */
  const cell = (className, text) => element("span", { className }, text);
  if ("fault" in game) return element("div", { className: "game" }, cell("faint", index + 1), cell("fault", say("unreadable", game.fault)));
  const ariaCurrent = String(state.file?.id === shown.file.id && state.file.index === index);
  const onclick = () => pick(shown.file, index).catch(explain("refused"));
  const about = [game.title, game.date, say("plies", game.plies)].filter(Boolean).join(" · ");
  const names = element("span", {}, cell("names", game.players.map((name) => name || "?").join(" – ")), cell("about faint", about));
  return element("button", { className: "game", ariaCurrent, onclick }, cell("faint", index + 1), names, cell("", game.result));
}

function draw() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const matches = shown.rows.filter(({ text }) => words.every((word) => text.includes(word))).slice(0, MAX_ROWS);
  fill(byId("games"), matches.map(row));
  fill(byId("listed"), say("listed", matches.length, shown.rows.length));
}

/**
 * Opens the only game of a file that the server holds, or else has the user choose.
 * @param {FileSource & { name: string }} source
 */
export async function browse({ id, name, encoding }) {
  const { games, failure } = await call("list", { id, encoding });
  const file = { id, name, encoding, count: games.length };
  if (games.length === 1 && !("fault" in games[0]) && !failure) return pick(file, 0);
  const rows = games.map((game, index) => {
    const words = "fault" in game ? [] : [...game.players, game.title, game.date];
    return { game, index, text: [index + 1, ...words].join(" ").toLowerCase() };
  });
  if (shown?.file.id !== id) filter.value = "";
  shown = { file, rows };
  fill(byId("file-name"), name);
  fill(byId("failure"), failure && say("unreadable", cause(failure)));
  encodings.value = encoding ?? "";
  draw();
  dismiss();
  if (!dialog.open) dialog.showModal();
}

filter.oninput = draw;
encodings.onchange = () => browse({ ...shown.file, encoding: encodings.value || null }).catch(explain("refused"));
byId("pick-game").onclick = () => state.file && browse(state.file).catch(explain("refused"));
