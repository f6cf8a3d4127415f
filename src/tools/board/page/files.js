// Games coming in as files, and going out as PGN or FEN.

import { byId, element } from "../../web/dom.js";
import { ask } from "./api.js";
import { editedPosition } from "./editor.js";
import { explain, notify } from "./notice.js";
import { browse } from "./picker.js";
import { state } from "./state.js";
import { language, notation, playerName, say } from "./text.js";
import { fromList, tag, toSent } from "./tree.js";
import { uploadFile } from "./upload.js";

const chooser = byId("file", HTMLInputElement);

/** @param {File} file */
export const openFile = (file) => uploadFile(file).then(browse).catch(explain("unreadable"));

async function exportGame() {
  const game = state.editor ? fromList(await editedPosition()) : state.game;
  const name = tag(game, "Title") || `${playerName(0)} - ${playerName(1)}`;
  const { pgn } = await ask(game, game.root, "pgn", { game: toSent(game), notation: notation(), language: language() });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: `${name.slice(0, 80)}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyFen() {
  const { editor, game, node } = state;
  const { fen } = editor ? await editedPosition() : (node.position ?? (await ask(game, node, "position", null)));
  // If the browser withholds the clipboard, the text is there to be copied by hand.
  await navigator.clipboard.writeText(fen).then(() => notify(say("copied")), () => notify(fen));
}

byId("save").onclick = () => exportGame().catch(explain("refused"));
byId("copy-fen").onclick = () => copyFen().catch(explain("refused"));
byId("open").onclick = byId("open-first").onclick = () => chooser.click();
chooser.onchange = () => {
  if (chooser.files?.[0]) openFile(chooser.files[0]);
  chooser.value = "";
};

/** @param {boolean} isShown */
const showDropZone = (isShown) => (byId("drop-zone").hidden = !isShown);
document.ondragover = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  showDropZone(true);
};
byId("drop-zone").ondragleave = () => showDropZone(false);
document.ondrop = (event) => {
  showDropZone(false);
  if (!event.dataTransfer?.files[0]) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
};
