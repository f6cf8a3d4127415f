// The dialog that saves the game, or the diagram of the position on the board, as a file.

import { all, byId, element } from "../../web/dom.js";
import { ask } from "./api.js";
import { arrows } from "./board_view.js";
import { editedPosition } from "./editor.js";
import { dismiss, explain, notify } from "./notice.js";
import { state } from "./state.js";
import { cause, language, notation, playerName, say } from "./text.js";
import { fromList, tag, toSent } from "./tree.js";

const dialog = byId("export", HTMLDialogElement);

/** @param {string} format */
async function fileIn(format) {
  const { editor, isFlipped, preferences } = state;
  const game = editor ? fromList(await editedPosition()) : state.game;
  if (format !== "svg" && format !== "png") {
    return ask(game, game.root, "export", { game: toSent(game), format, notation: notation(), language: language() });
  }
  const routes = editor ? [] : (arrows() ?? []).filter(([, kind]) => kind === "best").map(([route]) => route);
  const look = {
    isFlipped,
    hasLetters: preferences.pieces === "letters",
    isForPrint: byId("for-print", HTMLInputElement).checked,
    arrows: byId("with-arrow", HTMLInputElement).checked ? routes : [],
  };
  return ask(game, editor ? game.root : state.node, "diagram", { look, notation: notation(), isPng: format === "png" });
}

/** @param {string} format */
async function download(format) {
  const name = tag(state.game, "Title") || `${playerName(0)} - ${playerName(1)}`;
  const { bytes, losses } = await fileIn(format);
  const href = URL.createObjectURL(new Blob([Uint8Array.from(bytes)], { type: "application/octet-stream" }));
  dialog.close();
  element("a", { href, download: `${name.slice(0, 80)}.${format === "dhtmlxq" ? "txt" : format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  if (losses.length) notify(say("savedWithLosses", losses.map(cause).join(say("separator"))));
}

for (const button of all("[data-format]")) button.onclick = () => download(String(button.dataset.format)).catch(explain("refused"));
byId("save").onclick = () => {
  dismiss();
  dialog.showModal();
};
