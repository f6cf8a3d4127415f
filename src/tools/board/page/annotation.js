// The controls that edit the tree at the move on the board.

import { byId } from "../../web/dom.js";
import { deleteFrom, edits, endTyping, isPlayed, promote, replay, setComment } from "./edits.js";
import { state, watch } from "./state.js";
import { say } from "./text.js";
import { isFirstChild, pathTo } from "./tree.js";

const box = byId("comment", HTMLTextAreaElement);
const [undo, redo, promotion, deletion] = ["undo", "redo", "promote", "delete"].map((id) => byId(id, HTMLButtonElement));

watch(
  () => [state.node, state.revision, state.preferences],
  () => {
    const { node } = state;
    if (box.value !== node.comment) box.value = node.comment;
    [undo.disabled, redo.disabled] = [!edits().done.length, !edits().undone.length];
    promotion.disabled = pathTo(node).every(isFirstChild);
    deletion.disabled = !node.parent || isPlayed(node);
    deletion.title = say(node.parent && deletion.disabled ? "isPlayed" : "delete");
  },
);

box.addEventListener("input", () => setComment(state.node, box.value.toWellFormed()));
box.addEventListener("blur", endTyping);
undo.onclick = () => replay("undo");
redo.onclick = () => replay("redo");
promotion.onclick = () => promote(state.node);
deletion.onclick = () => state.node.parent && deleteFrom(state.node);
