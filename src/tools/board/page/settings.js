// The preferences, which all tabs share, and the page's fixed text in the language that they choose.

import { all, byId } from "../../web/dom.js";
import { update } from "./state.js";
import { rememberChoices } from "./storage.js";
import { language, say } from "./text.js";

const form = byId("preferences", HTMLFormElement);
const read = () => Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

function apply() {
  update({ preferences: read() });
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const node of all("[data-say]")) {
    const [key, ...values] = String(node.dataset.say).split(",");
    node.textContent = say(key, ...values);
  }
  for (const node of all("[data-label]")) {
    node.title = node.ariaLabel = say(String(node.dataset.label));
    if ("placeholder" in node) node.placeholder = node.title;
  }
}

const restore = rememberChoices(form, "preferences");
apply();

form.addEventListener("change", apply);
addEventListener("storage", ({ key }) => {
  if (key !== "preferences") return;
  restore();
  apply();
});
byId("show-settings").onclick = () => byId("settings", HTMLDialogElement).showModal();
