// The form for a new game.

import { byId, within } from "../../web/dom.js";
import { start } from "./api.js";
import { startMatch } from "./match.js";
import { openGame, setMode } from "./navigation.js";
import { explain } from "./notice.js";
import { state, update, watch } from "./state.js";

const form = byId("match-form", HTMLFormElement);
const fields = /** @type {HTMLFormControlsCollection & Record<string, HTMLInputElement>} */ (form.elements);

/** The level and the clock that are chosen. */
export function conditions() {
  const [minutes, seconds] = fields.clock.value.split("+").map(Number);
  return { level: Number(fields.level.value), clock: minutes ? { initial: minutes * 60_000, increment: seconds * 1000 } : null };
}

function chosenVariant() {
  const { variant, run, columns, rows } = fields;
  return variant.value === "custom" ? `connect${run.valueAsNumber}-${columns.valueAsNumber}x${rows.valueAsNumber}` : variant.value;
}

function refresh() {
  fields.size.hidden = fields.size.disabled = fields.variant.value !== "custom" || fields.fromHere.checked;
  fields.variant.disabled = fields.fromHere.checked;
  fields.shownLevel.value = fields.level.value;
}

/**
 * Shows the form, for a game from the position on the board or from the start.
 * @param {boolean} isFromHere
 */
export function chooseMatch(isFromHere) {
  update({ mode: "play", isChoosingMatch: true, selected: null, hint: null });
  fields.fromHere.checked = isFromHere;
  refresh();
}

form.addEventListener("input", refresh);
// A board with nothing on it to lose shows the chosen game at once.
form.addEventListener("change", async (event) => {
  const isBlank = () => !state.match && state.game.isStandard && !state.game.root.children.length;
  if (!within(event, "[name=variant], [name=size]") || !isBlank() || !form.checkValidity()) return;
  const described = await start(chosenVariant()).catch(explain("refused"));
  if (described && isBlank()) openGame(described);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const side = fields.side.value === "random" ? Math.floor(2 * Math.random()) : Number(fields.side.value);
  const described = fields.fromHere.checked ? Promise.resolve(null) : start(chosenVariant());
  described.then((game) => startMatch({ side, ...conditions() }, game), explain("refused"));
});
byId("keep-match").onclick = () => setMode("play");

watch(
  () => [state.game.variant],
  () => {
    const size = state.game.variant.match(/^connect(\d+)-(\d+)x(\d+)$/);
    if (size) [fields.run.value, fields.columns.value, fields.rows.value] = size.slice(1);
    if (size || fields.variant.value !== "custom" || state.game.board.isXiangqi) {
      fields.variant.value = size ? "custom" : state.game.variant;
    }
    refresh();
  },
);
