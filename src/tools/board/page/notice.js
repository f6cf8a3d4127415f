// The one message, such as why a move is illegal. A call that fails unhandled ends up here.
//
// It has a place of its own and covers nothing. It has no timer either, so nothing moves while the user aims.

import { all, byId, element, fill, icon } from "../../web/dom.js";
import { Offline, Refusal } from "./api.js";
import { cause, say } from "./text.js";

export function dismiss() {
  for (const place of all(".notice")) fill(place);
}

/** @param {string} text @param {"" | "error"} className */
export function notify(text, className = "") {
  dismiss();
  const close = element("button", { className: "tool once", title: say("close"), ariaLabel: say("close"), onclick: dismiss }, icon("close"));
  const place = all("dialog[open] .notice")[0] ?? byId("notice");
  fill(place, element("p", { className }, element("span", {}, text), close)).scrollIntoView({ block: "nearest" });
}

/**
 * For `catch`: shows a failed call that the user asked for, within the phrase `key`.
 * @param {string} key
 */
export const explain = (key) => (/** @type {unknown} */ error) => {
  if (error instanceof Offline) notify(say("needsEngine"), "error");
  else if (error instanceof Refusal) notify(say(key, cause(error.words)), "error");
  else throw error;
};

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal) explain("refused")(reason);
  // An abort was asked for, and the banner tells of an engine that has gone.
  if (reason instanceof Refusal || reason instanceof Offline || reason?.name === "AbortError") event.preventDefault();
});
