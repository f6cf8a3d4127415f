// The dialog that lists the games of a file.

import { byId, element, fill } from "../../web/dom.js";
import { call } from "./api.js";
import { gameLabel } from "./game_row.js";
import { importFiles } from "./importing.js";
import { goTo, openGame } from "./navigation.js";
import { dismiss, explain, notify } from "./notice.js";
import { tagsWithResult } from "./result.js";
import { state } from "./state.js";
import { cause, say } from "./text.js";
import { endOf } from "./tree.js";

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

/** @param {FileRow} game */
const canOpen = (game) => !("fault" in game) || game.hasLegalPart;

/** @param {Omit<OpenFile, "index">} file @param {number} index @param {FileRow} game */
async function pick(file, index, game) {
  const described = await call("pick", [file, index]).finally(() => dialog.close());
  // The result is that of the whole game, not of its first moves.
  if ("fault" in game) described.tags = tagsWithResult(described.tags);
  openGame(described, { mode: described.nodes.length ? "review" : "study", file: { ...file, index } });
  if (!("fault" in game)) return;
  goTo(endOf(state.game.root), false);
  notify(say("partlyRead", cause(game.fault)), "error");
}

/** @param {{ game: FileRow, index: number }} row */
function row({ game, index }) {
  /** @param {string} className @param {Content} text */
  const cell = (className, text) => element("span", { className }, text);
  const ariaCurrent = String(state.file?.id === shown.file.id && state.file.index === index);
  const onclick = () => pick(shown.file, index, game).catch(explain("unreadable"));
  const cells = "fault" in game ? cell("fault", say(canOpen(game) ? "partlyReadable" : "unreadable", cause(game.fault))) : [gameLabel(game), cell("", game.result)];
  return element("button", { className: "game", disabled: !canOpen(game), ariaCurrent, onclick }, cell("faint", index + 1), cells);
}

function draw() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const matches = shown.rows.filter(({ text }) => words.every((word) => text.includes(word))).slice(0, MAX_ROWS);
  fill(byId("games"), matches.map(row));
  fill(byId("listed"), say("listed", matches.length, shown.rows.length));
}

/**
 * Opens the only game of a file that the server holds, or else has the user choose.
 * @param {NamedSource} source
 * @param {boolean} isAsked Whether the user asked for the list, as for another encoding.
 */
export async function browse({ id, name, encoding, variant }, isAsked = false) {
  const { games, failure } = await call("list", { id, encoding, variant });
  const file = { id, name, encoding, variant, count: games.length };
  if (!isAsked && games.length === 1 && canOpen(games[0]) && !failure) return pick(file, 0, games[0]);
  const rows = games.map((game, index) => {
    const words = "fault" in game ? [] : [...game.players, game.title, game.event, game.date];
    return { game, index, text: [index + 1, ...words].join(" ").toLowerCase() };
  });
  if (shown?.file.id !== id) filter.value = "";
  shown = { file, rows };
  fill(byId("file-name"), name);
  fill(byId("failure"), failure && say("unreadable", cause(failure)));
  encodings.value = encoding ?? "";
  byId("import-all").hidden = games.every((game) => "fault" in game);
  draw();
  dismiss();
  if (!dialog.open) dialog.showModal();
}

byId("import-all").onclick = () => {
  dialog.close();
  importFiles([shown.file]);
};
filter.oninput = draw;
encodings.onchange = () => browse({ ...shown.file, encoding: encodings.value || null }, true).catch(explain("refused"));
byId("pick-game").onclick = () => state.file && browse(state.file, true).catch(explain("refused"));
