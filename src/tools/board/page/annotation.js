// Editing the tree at the move on the board: its comment, its rank among the variations, and its deletion.

import { byId } from "../../web/dom.js";
import { rewind } from "./match.js";
import { goTo, offerUndo } from "./navigation.js";
import { revise, state, watch } from "./state.js";
import { isFirstChild, pathTo, promote, remove } from "./tree.js";

const box = byId("comment", HTMLTextAreaElement);

watch(
  () => [state.node, state.revision],
  () => {
    const { node } = state;
    if (box.value !== node.comment) box.value = node.comment;
    byId("promote", HTMLButtonElement).disabled = pathTo(node).every(isFirstChild);
    byId("delete", HTMLButtonElement).disabled = !node.parent;
  },
);

box.oninput = () => {
  state.node.comment = box.value;
  revise();
};

byId("promote").onclick = () => {
  promote(state.node);
  revise();
};

byId("delete").onclick = () => {
  const { node, match } = state;
  if (!node.parent) return;
  offerUndo("deleted");
  remove(node);
  if (match && pathTo(match.tip).includes(node)) rewind(match, node.parent);
  goTo(node.parent);
  revise({ retry: null });
};
