// The state of the game against the engine, and its buttons.

import { byId, fill } from "../../web/dom.js";
import { hasResigned, hint, lastOwnMove, moveNow, resign, takeBack, waitsFor } from "./match.js";
import { chooseGame } from "./match_form.js";
import { setMode } from "./navigation.js";
import { startReview } from "./review.js";
import { state, update, watch } from "./state.js";
import { cause, opponentName, resultText, say } from "./text.js";

/** @param {Match} match */
function headline({ result, side, tip }) {
  if (result) return result.winner === null ? "draw" : result.winner === side ? "youWin" : "engineWins";
  if (waitsFor(true)) return state.engineFault ? "engineFailed" : "thinking";
  return tip.position?.marks.check ? "inCheck" : "yourMove";
}

/** The line under the headline. @param {Match} match */
function detail(match) {
  const { result, tip, extra } = match;
  const isEngineResigned = result?.reason === "resignation" && !hasResigned(match);
  if (result) return `${resultText(result)} · ${say(isEngineResigned ? "engineResigned" : result.reason, opponentName())}`;
  if (state.engineFault) return say("gameIsKept", cause(state.engineFault));
  return extra ? say("extraMoves", extra + 1) : state.node !== tip && say("browsing");
}

function draw() {
  const { match, isChoosingGame } = state;
  byId("match").hidden = !match || isChoosingGame;
  if (!match) return;
  const { result, tip } = match;
  fill(byId("status"), say(headline(match), opponentName()));
  fill(byId("reason"), detail(match));
  byId("take-back", HTMLButtonElement).disabled = !lastOwnMove(match) && !hasResigned(match);
  byId("hint", HTMLButtonElement).disabled = !waitsFor(false);
  byId("move-now").hidden = !waitsFor(true) || Boolean(state.engineFault);
  byId("ask-again").hidden = !waitsFor(true) || !state.engineFault;
  byId("hint").hidden = byId("resign").hidden = Boolean(result);
  byId("review-match").hidden = !result || tip.ply === 0;
}

watch(() => [state.match, state.isChoosingGame, state.mode, state.node, state.knowledge, state.engineFault, state.preferences], draw);

byId("take-back").onclick = takeBack;
byId("hint").onclick = hint;
byId("move-now").onclick = moveNow;
byId("ask-again").onclick = () => update({ engineFault: null });
byId("resign").onclick = resign;
byId("new-match").onclick = () => chooseGame("play", false);
byId("play-from-here").onclick = () => chooseGame("play", true);
byId("review-match").onclick = () => {
  setMode("review");
  startReview();
};
