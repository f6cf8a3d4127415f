// The form for a new game or a new study.

import { byId, fill, within } from "../../web/dom.js";
import { start } from "./api.js";
import { startMatch } from "./match.js";
import { openGame, setMode } from "./navigation.js";
import { explain } from "./notice.js";
import { extraMoves, startAtOdds } from "./odds.js";
import { state, update, watch } from "./state.js";
import { rememberChoices } from "./storage.js";
import { say } from "./text.js";

const form = byId("match-form", HTMLFormElement);
const fields = /** @type {HTMLFormControlsCollection & Record<string, HTMLInputElement>} */ (form.elements);
rememberChoices(form, "newGame");

const isExternal = () => Boolean(state.external) && fields.opponent.value === "external";

/**
 * The opponent, the side and the clock that are chosen.
 * @param {number} anySide The side to take if either will do.
 * @returns {Conditions}
 */
export function conditions(anySide) {
  const [minutes, seconds] = fields.clock.value.split("+").map(Number);
  const side = fields.side.value === "random" ? anySide : Number(fields.side.value);
  const clock = minutes ? { initial: minutes * 60_000, increment: seconds * 1000 } : null;
  return { side, level: Number(fields.level.value), clock, external: isExternal() ? state.external : null };
}

export const chosenOdds = () => (chosenVariant() === "xiangqi" && !fields.fromHere.checked ? fields.odds.value : "");

/**
 * Starts the game that the form describes.
 * @param {number} anySide
 */
export async function startChosen(anySide) {
  const [chosen, odds] = [conditions(anySide), chosenOdds()];
  if (!odds) return startMatch(chosen, fields.fromHere.checked ? null : await start(chosenVariant()));
  // Only Red can have the first moves.
  const side = extraMoves(odds) ? 0 : chosen.side;
  startMatch({ ...chosen, side, odds }, await startAtOdds(odds, 1 - side));
}

export function chosenVariant() {
  const { variant, run, columns, rows } = fields;
  return variant.value === "custom" ? `connect${run.valueAsNumber}-${columns.valueAsNumber}x${rows.valueAsNumber}` : variant.value;
}

function refresh() {
  fields.size.hidden = fields.size.disabled = fields.variant.value !== "custom" || fields.fromHere.checked;
  fields.variant.disabled = fields.fromHere.checked;
  byId("odds-row").hidden = fields.variant.value !== "xiangqi" || fields.fromHere.checked;
  byId("side-row").hidden = extraMoves(chosenOdds()) > 0;
  byId("level-row").hidden = isExternal();
  fields.shownLevel.value = fields.level.value;
}

/**
 * Shows the form, for a game from the position on the board or from the start.
 * @param {Mode} mode
 * @param {boolean} isFromHere
 */
export function chooseGame(mode, isFromHere) {
  update({ mode, isChoosingGame: true, selected: null, hint: null });
  fields.fromHere.checked = isFromHere;
  refresh();
}

form.addEventListener("input", refresh);
// A board with nothing on it shows the chosen game at once.
form.addEventListener("change", async (event) => {
  const isBlank = () => !state.isChoosingGame && !state.match && state.game.isStandard && state.game.entry.id === null && !state.game.root.children.length;
  if (!within(event, "[name=variant], [name=size]") || !isBlank() || !form.checkValidity()) return;
  const variant = chosenVariant();
  const described = await start(variant).catch(explain("refused"));
  if (described && isBlank() && variant === chosenVariant()) openGame(described);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const started = state.mode === "study" ? start(chosenVariant()).then(openGame) : startChosen(Math.floor(2 * Math.random()));
  started.catch(explain("refused"));
});
byId("keep-match").onclick = () => setMode(state.mode);
byId("new-study").onclick = () => chooseGame("study", false);

watch(
  () => [state.mode, state.isChoosingGame, !state.match, state.preferences],
  () => {
    const { mode, match, isChoosingGame } = state;
    form.hidden = !isChoosingGame && (mode !== "play" || Boolean(match));
    byId("keep-match").hidden = mode === "play" && !match;
    fill(byId("form-name"), say(mode === "study" ? "newStudy" : "newGame"));
    fill(byId("start-match"), say(mode === "study" ? "startStudy" : "start"));
    if (isChoosingGame) form.scrollIntoView({ block: "nearest" });
  },
);

watch(() => [state.external], refresh);

// The form follows each game that is opened. After a reload it keeps what the user chose.
watch(
  () => [state.opened],
  () => {
    const size = state.game.variant.match(/^connect(\d+)-(\d+)x(\d+)$/);
    if (state.opened && size) [fields.run.value, fields.columns.value, fields.rows.value] = size.slice(1);
    if (state.opened && (size || fields.variant.value !== "custom" || state.game.board.isXiangqi)) {
      fields.variant.value = size ? "custom" : state.game.variant;
    }
    refresh();
  },
);
