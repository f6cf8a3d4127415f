// The one line that tells of a refusal or offers an undo. A call that fails unhandled ends up here.

import { byId, element, fill } from "../../web/dom.js";
import { Offline, Refusal } from "./api.js";
import { cause, say } from "./text.js";

const SHOWN_MS = 9000;
let timer = 0;

export function dismiss() {
  clearTimeout(timer);
  fill(byId("notice"));
}

/**
 * Shows `text`, and a button if there is a way to `undo` what it tells of.
 * @param {string} text
 * @param {{ undo?: () => void, isError?: boolean }} options
 */
export function notify(text, { undo, isError } = {}) {
  dismiss();
  const onclick = () => {
    dismiss();
    undo?.();
  };
  const button = undo && element("button", { onclick }, say("undo"));
  fill(byId("notice"), element("p", { className: isError ? "error" : "" }, element("span", {}, text), button));
  timer = setTimeout(dismiss, undo ? 2 * SHOWN_MS : SHOWN_MS);
}

/**
 * For `catch`: shows a failed call that the user asked for, within the phrase `key`.
 * @param {string} key
 */
export const explain = (key) => (/** @type {unknown} */ error) => {
  if (error instanceof Offline) notify(say("needsEngine"), { isError: true });
  else if (error instanceof Refusal) notify(say(key, cause(error.words)), { isError: true });
  else throw error;
};

addEventListener("unhandledrejection", (event) => {
  const { reason } = event;
  if (reason instanceof Refusal) explain("refused")(reason);
  // An abort was asked for, and the banner tells of an engine that has gone.
  if (reason instanceof Refusal || reason instanceof Offline || reason?.name === "AbortError") event.preventDefault();
});
