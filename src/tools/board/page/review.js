// Has the main line reviewed. Each of its nodes gains a `review`, and each error its better line as a variation.

import { byId } from "../../web/dom.js";
import { ask } from "./api.js";
import { revise, state, update, watch } from "./state.js";
import { extend, lineFrom } from "./tree.js";

export const startReview = () => update({ reviewTime: Number(byId("review-time", HTMLSelectElement).value), progress: 0 });

watch(
  () => [state.reviewTime, state.game, state.isOnline],
  async (signal) => {
    const { game, reviewTime: time } = state;
    if (!time || !state.isOnline) return;
    const line = lineFrom(game.root);
    const onLine = (/** @type {ReviewReport} */ { progress }) => progress && update({ progress });
    try {
      const { reviews = [] } = await ask(game, line[line.length - 1], "review", { tags: game.tags, time }, signal, onLine);
      line.forEach((node, index) => {
        node.review = reviews[index];
        if (node.parent && node.review.glyph) extend(node.parent, node.review.better);
      });
    } finally {
      // A review that the engine's going has cut short starts again when it is back.
      if (!signal.aborted && state.isOnline) revise({ reviewTime: null });
    }
  },
);
