// A game in a list: of a file, or of the library.

import { element } from "../../web/dom.js";
import { localName, say } from "./text.js";

/**
 * The title or else the players, and below that the other facts.
 * @param {GameSummary} game
 * @param {...string} facts
 */
export function gameLabel({ players, title, event, date, plies }, ...facts) {
  const names = players.some(Boolean) && players.map((name) => localName(name) || "?").join(" – ");
  const [headline = say("untitled"), ...rest] = [title, names, localName(event)].filter(Boolean);
  const about = [/[1-9]/.test(date) && date, ...rest, say(plies === 1 ? "onePly" : "plies", plies), ...facts].filter(Boolean).join(" · ");
  return element("span", {}, element("span", { className: "names" }, headline), element("span", { className: "about faint" }, about));
}
