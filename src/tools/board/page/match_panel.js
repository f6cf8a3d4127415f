// The state of the game against the engine, and its buttons.

import { byId, fill } from "../../web/dom.js";
import { hint, lastOwnMove, moveNow, resign, takeBack, waitsFor } from "./match.js";
import { chooseGame } from "./match_form.js";
import { setMode } from "./navigation.js";
import { startReview } from "./review.js";
import { state, watch } from "./state.js";
import { resultText, say } from "./text.js";

/** @param {Match} match */
function headline({ result, side, tip }) {
  if (result) return result.winner === null ? "draw" : result.winner === side ? "youWin" : "engineWins";
  if (waitsFor(true)) return "thinking";
  return tip.position?.marks.check ? "inCheck" : "yourMove";
}

function draw() {
  const { match, isChoosingGame } = state;
  byId("match").hidden = !match || isChoosingGame;
  if (!match) return;
  const { result, tip } = match;
  fill(byId("status"), say(headline(match)));
  fill(byId("reason"), result ? `${resultText(result)} · ${say(result.reason)}` : state.node !== tip && say("browsing"));
  byId("take-back", HTMLButtonElement).disabled = !lastOwnMove(match) && result?.reason !== "resignation";
  byId("hint", HTMLButtonElement).disabled = !waitsFor(false);
  byId("move-now").hidden = !waitsFor(true);
  byId("hint").hidden = byId("resign").hidden = Boolean(result);
  byId("review-match").hidden = !result || tip.ply === 0;
}

watch(() => [state.match, state.isChoosingGame, state.mode, state.node, state.knowledge, state.preferences], draw);

byId("take-back").onclick = takeBack;
byId("hint").onclick = hint;
byId("move-now").onclick = moveNow;
byId("resign").onclick = resign;
byId("new-match").onclick = () => chooseGame("play", false);
byId("play-from-here").onclick = () => chooseGame("play", true);
byId("review-match").onclick = () => {
  setMode("review");
  startReview();
};
