// The preferences, which all tabs start from, and the page's fixed text in the language that they choose.

import { byId } from "../../web/dom.js";
import { state, update } from "./state.js";
import { language, say } from "./text.js";

const form = byId("preferences");
const read = () => Object.fromEntries(new FormData(form));

function apply() {
  update({ preferences: read() });
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(...node.dataset.say.split(","));
  }
  for (const node of document.querySelectorAll("[data-label]")) {
    node.title = node.ariaLabel = say(node.dataset.label);
    if ("placeholder" in node) node.placeholder = node.title;
  }
}

try {
  for (const [name, value] of Object.entries(JSON.parse(localStorage.preferences ?? "{}"))) form.elements[name].value = value;
} catch {
  // Without storage the defaults serve.
}
apply();

form.onchange = () => {
  apply();
  localStorage.preferences = JSON.stringify(state.preferences);
};
byId("show-settings").onclick = () => byId("settings").showModal();
