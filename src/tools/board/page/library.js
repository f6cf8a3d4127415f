// The dialog that lists the library's games, to open, rename, delete or restore.

import { byId, element, fill, icon } from "../../web/dom.js";
import { call } from "./api.js";
import { gameLabel } from "./game_row.js";
import { loadGame, refresh } from "./loading.js";
import { dismiss, explain, notify } from "./notice.js";
import { withTags } from "./result.js";
import { flush, keep } from "./saving.js";
import { state, update, watch } from "./state.js";
import { language, say, variantName } from "./text.js";

const PAGE_ROWS = 50;
const dialog = byId("library", HTMLDialogElement);
const form = byId("library-search", HTMLFormElement);

/** @param {Partial<LibrarySearch>} changes */
const narrow = (changes) => update({ search: state.search && { ...state.search, limit: PAGE_ROWS, ...changes } });

/** @param {Partial<LibrarySearch>} search */
export function showLibrary(search) {
  dismiss();
  update({ search: { shelf: "mine", text: "", limit: PAGE_ROWS, ...search } });
  [form.shelf.value, form.words.value] = [search.shelf ?? "mine", ""];
  byId("shelves").hidden = byId("import").hidden = Boolean(search.place);
  fill(byId("library-name"), say(search.place ? "gamesHere" : "library"));
  fill(byId("library-games"));
  if (!dialog.open) dialog.showModal();
}

/**
 * Does `change` once the board's own changes are saved, and then shows the library as it is.
 * @param {() => Promise<unknown>} change
 */
async function alter(change) {
  await flush().then(change).then(refresh).catch(explain("refused"));
  update({ libraryRevision: state.libraryRevision + 1 });
}

/** @param {number} id @param {string} title */
function rename(id, title) {
  const { game } = state;
  if (game.entry.id !== id) return call("rename", [id, title]);
  game.tags = withTags(game.tags, { Title: title });
  keep();
  return flush();
}

/** @param {LibraryRow} game */
function renameForm({ id, title }) {
  const box = element("input", { type: "text", value: title, placeholder: say("title"), ariaLabel: say("title") });
  queueMicrotask(() => box.select());
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    alter(() => rename(id, box.value.trim().toWellFormed()));
  };
  return element("form", { className: "entry", onsubmit }, box, element("button", { className: "button primary" }, say("rename")));
}

/** @param {LibraryRow} game @param {LibrarySearch} search */
function row(game, { shelf, place }) {
  const { id, changed, variant, result } = game;
  /** @param {string} name @param {string} picture @param {() => void} onclick */
  const tool = (name, picture, onclick) => element("button", { className: `tool once ${name}`, title: say(name), ariaLabel: say(name), onclick }, icon(picture));
  /** @param {boolean} isDeleted */
  const setDeleted = (isDeleted) => alter(() => call("setDeleted", [id, isDeleted]).then(() => notify(say(isDeleted ? "wasDeleted" : "wasRestored"))));

  const when = changed === null ? "" : new Date(changed).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const label = gameLabel(game, variant === "xiangqi" ? "" : variantName(variant), when);
  const onclick = () => flush().then(() => loadGame(id, place)).then(() => dialog.close(), explain("refused"));
  const open = element("button", { className: "game", ariaCurrent: String(state.game.entry.id === id), onclick }, label, element("span", {}, result.replace("*", "")));
  const entry = element("div", { className: "entry" }, open);
  if (shelf === "deleted") entry.append(tool("restore", "undo", () => setDeleted(false)));
  else entry.append(tool("rename", "rename", () => entry.replaceWith(renameForm(game))), tool("deleteGame", "erase", () => setDeleted(true)));
  return entry;
}

watch(
  () => [state.search, state.libraryRevision, state.isOnline],
  async (signal) => {
    const { search } = state;
    if (!search) return;
    if (!state.isOnline) return notify(say("needsEngine"), "error");
    await flush();
    // One more than is shown tells whether there are more.
    const games = await call("search", { ...search, limit: search.limit + 1 }, signal);
    const onclick = () => narrow({ limit: 2 * search.limit });
    const more = games.length > search.limit && element("button", { className: "link", onclick }, say("showMore"));
    const none = !games.length && element("p", { className: "empty" }, say(search.text || search.place ? "noMatches" : `${search.shelf}IsEmpty`));
    byId("learn-all").hidden = !games.length || Boolean(search.place) || search.shelf === "deleted";
    fill(byId("library-games"), games.slice(0, search.limit).map((game) => row(game, search)), more, none);
  },
);

form.addEventListener("input", () => narrow({ text: form.words.value.toWellFormed(), ...(state.search?.place ? {} : { shelf: form.shelf.value }) }));
form.addEventListener("submit", (event) => event.preventDefault());
dialog.addEventListener("close", () => dialog.open || update({ search: null }));
byId("show-library").onclick = () => showLibrary({});
