// Has the main line reviewed. Each of its nodes gains a `review`, and nothing else in the tree changes.

import { byId } from "../../web/dom.js";
import { ask } from "./api.js";
import { keep } from "./saving.js";
import { state, update, watch } from "./state.js";
import { lineFrom, subtree, tagsOf } from "./tree.js";

export const startReview = () => update({ reviewTime: Number(byId("review-effort", HTMLSelectElement).value), progress: 0 });

watch(
  () => [state.reviewTime, state.game, state.isOnline],
  async (signal) => {
    const { game, reviewTime: time } = state;
    if (!time || !state.isOnline) return;
    const line = lineFrom(game.root);
    const isExternal = state.external && byId("reviewer", HTMLSelectElement).value === "external";
    /** Each verdict is kept as it comes, so that stopping loses none. @param {ReviewReport} report */
    const onReport = ({ move, whole }) => {
      if (state.game !== game) return;
      if (move) line[move[0]].review = move[1];
      if (whole) for (const node of subtree(game.root)) node.review = line[node.ply] === node ? whole[node.ply] : null;
      keep({ progress: move ? 1 - (move[0] - 1) / (line.length - 1) : 1 });
    };
    try {
      await ask(game, line[line.length - 1], isExternal ? "reviewExternal" : "review", { tags: tagsOf(game), time }, signal, onReport);
    } finally {
      // A review that the engine's going has cut short starts again when it is back.
      if (!signal.aborted && state.isOnline) update({ reviewTime: null });
    }
  },
);
