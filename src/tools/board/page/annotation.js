// Editing the tree at the move on the board: its comment, its rank among the variations, and its deletion.

import { byId } from "../../web/dom.js";
import { rewind } from "./match.js";
import { goTo, offerUndo } from "./navigation.js";
import { revise, state, watch } from "./state.js";
import { isFirstChild, pathTo, promote, remove } from "./tree.js";

watch(
  () => [state.node, state.revision],
  () => {
    const { node } = state;
    if (byId("comment").value !== node.comment) byId("comment").value = node.comment;
    byId("promote").disabled = pathTo(node).every(isFirstChild);
    byId("delete").disabled = !node.parent;
  },
);

byId("comment").oninput = ({ target }) => {
  state.node.comment = target.value;
  revise();
};

byId("promote").onclick = () => {
  promote(state.node);
  revise();
};

byId("delete").onclick = () => {
  const { node, match } = state;
  offerUndo("deleted");
  remove(node);
  if (match && pathTo(match.tip).includes(node)) rewind(node.parent);
  goTo(node.parent);
  revise({ retry: null });
};
