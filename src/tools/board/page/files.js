// Games coming in as files, and a position going out as FEN.

import { byId } from "../../web/dom.js";
import { ask } from "./api.js";
import { editedPosition } from "./editor.js";
import { explain, notify } from "./notice.js";
import { browse } from "./picker.js";
import { state } from "./state.js";
import { say } from "./text.js";
import { uploadFile } from "./upload.js";

const chooser = byId("file", HTMLInputElement);

/** @param {File} file */
export const openFile = (file) => uploadFile(file).then(browse).catch(explain("unreadable"));

async function copyFen() {
  const { editor, game, node } = state;
  const { fen } = editor ? await editedPosition() : (node.position ?? (await ask(game, node, "position", null)));
  // If the browser withholds the clipboard, the text is there to be copied by hand.
  await navigator.clipboard.writeText(fen).then(() => notify(say("copied")), () => notify(fen));
}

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
