// Text that is typed or pasted: moves, a FEN, or games. The move box, the FEN box and a paste all take the same.

import { byId, within } from "../../web/dom.js";
import { ask } from "./api.js";
import { follow } from "./edits.js";
import { openFile } from "./files.js";
import { mayMove, play } from "./moving.js";
import { openGame, setMode } from "./navigation.js";
import { explain, notify } from "./notice.js";
import { browse } from "./picker.js";
import { state, update } from "./state.js";
import { say } from "./text.js";

const [typed, fenBox] = ["typed", "fen"].map((id) => byId(id, HTMLInputElement));

/** @param {TreeNode} node @param {Step[]} steps */
function playSteps(node, steps) {
  update({ editor: null });
  if (steps.length > 1 && !state.lesson) {
    if (state.mode === "play" || state.retry) setMode("study");
    follow(node, steps);
  } else if (steps.length === 1 && state.node === node && mayMove()) {
    play(steps[0], true);
  } else {
    notify(say("notNow"), "error");
    return false;
  }
  return true;
}

/**
 * Returns whether `text` was used.
 * @param {string} text
 */
async function enter(text) {
  const { game, node } = state;
  const understood = text.trim() && (await ask(game, node, "read", text.toWellFormed()).catch(explain("notRead")));
  if (!understood || state.game !== game) return false;
  if (understood.steps) return playSteps(node, understood.steps);
  if (understood.file) await browse({ ...understood.file, name: say("pasted") });
  if (understood.game) {
    const { nodes, board } = understood.game;
    openGame(understood.game, { mode: nodes.length ? "review" : "study", isFlipped: state.isFlipped && board.isXiangqi });
  }
  return true;
}

byId("typed-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await enter(typed.value)) typed.value = "";
};

byId("fen-form").onsubmit = (event) => {
  event.preventDefault();
  enter(fenBox.value);
  fenBox.blur();
};

document.addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text").trim() ?? "";
  // A box of one line would join the lines of a game.
  const isForBoard = within(event, "#typed, #fen") ? text.includes("\n") : !within(event, "dialog, textarea, input:is([type=search], [type=number])");
  if (!state.game || !isForBoard) return;
  event.preventDefault();
  const file = event.clipboardData?.files[0];
  if (file) openFile(file);
  else enter(text);
});
