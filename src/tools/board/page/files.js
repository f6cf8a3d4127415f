// Games coming in, by file, drop or paste, and going out as PGN.

import { byId, element, within } from "../../web/dom.js";
import { MAX_MEGABYTES, ask, upload } from "./api.js";
import { explain, notify } from "./notice.js";
import { browse } from "./picker.js";
import { state } from "./state.js";
import { studyFen } from "./study_panel.js";
import { GRADES, criticism, notation, playerName, say } from "./text.js";
import { toList } from "./tree.js";

const chooser = byId("file", HTMLInputElement);

/** One line that starts with a board, and has no moves after it. */
const LONE_FEN = /^(?:position +)?(?:fen +)?(\w+(?:\/\w+)+(?!.*\bmoves\b).*)$/i;

/** @param {File} file */
function openFile(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) return notify(say("tooLarge", file.name, MAX_MEGABYTES), { isError: true });
  // Read here, a folder or a vanished file cannot pass for a failure of the network.
  /** @param {Error} error */
  const unreadable = (error) => notify(say("unreadable", error.message), { isError: true });
  /** @param {ArrayBuffer} bytes */
  const send = (bytes) => upload(bytes).then(({ id }) => browse({ id, name: file.name }));
  file.arrayBuffer().then(send, unreadable).catch(explain("refused"));
}

/**
 * A listed move with the review's findings among its glyphs and in its comment.
 * @param {ListedNode & Notes} node
 */
function annotated({ parent, move, preface, comment, glyphs, review, evaluation }) {
  const score = review ? review.score.mate !== 0 && review.score.text.replace("+", "") : evaluation;
  // A file that was saved from a review has the remark already.
  const grade = review?.glyph && !glyphs.includes(review.glyph) && review.glyph;
  const remarks = [score && `[%eval ${score}]`, grade && criticism(review), comment];
  const graded = grade ? [grade, ...glyphs.filter((glyph) => !GRADES.has(glyph))] : glyphs;
  return { parent, move, preface, comment: remarks.filter(Boolean).join(" "), glyphs: graded };
}

async function save() {
  const { game } = state;
  const [{ tags, comment, nodes }] = toList(game);
  const { pgn } = await ask(game, game.root, "pgn", { tags, comment, nodes: nodes.map(annotated), notation: notation() });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  element("a", { href, download: `${playerName(0)} - ${playerName(1)}`.slice(0, 80) + ".pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

byId("save").onclick = () => save().catch(explain("refused"));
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

document.addEventListener("paste", (event) => {
  const { clipboardData } = event;
  if (!clipboardData || within(event, "textarea, input[type=text], input[type=search], input[type=number]")) return;
  const text = clipboardData.getData("text").trim();
  const fen = text.match(LONE_FEN)?.[1];
  if (clipboardData.files[0]) openFile(clipboardData.files[0]);
  else if (fen) studyFen(fen);
  else if (text) openFile(new File([text], say("pasted")));
});
