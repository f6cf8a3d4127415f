// Says whether the game on the board is in the library.

import { byId, fill } from "../../web/dom.js";
import { notify } from "./notice.js";
import { unsaved } from "./saving.js";
import { state, watch } from "./state.js";
import { cause, say } from "./text.js";

function status() {
  const { game, isOnline, saveError } = state;
  if (unsaved.has(game)) return isOnline && !saveError ? "saving" : "notSaved";
  if (game.entry.id === null) return "";
  return game.entry.isDeleted ? "inBin" : "saved";
}

watch(
  () => [status(), state.saveError, state.preferences],
  () => {
    fill(byId("saved"), say(status())).className = status();
    fill(byId("save-error"), state.saveError && say("saveFailed", cause(state.saveError))).hidden = !state.saveError;
  },
);

watch(() => [state.copies], () => state.copies && notify(say("savedAsCopy")));
