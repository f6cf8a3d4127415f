// Notices when the engine goes away and when it is back, without polling while all is well.

import { byId, fill } from "../../web/dom.js";
import { call, post } from "./api.js";
import { state, update, watch } from "./state.js";
import { say } from "./text.js";

const RETRY_MS = 1500;
const otherTabs = new BroadcastChannel("connection");

otherTabs.onmessage = () => call("launch", null);

/**
 * Holds a request open until the server ends. A browser allows six to a host, so one tab does it for all.
 * @param {AbortSignal} signal
 */
async function standGuard(signal) {
  try {
    await post("/api/watch", "", signal);
  } finally {
    otherTabs.postMessage("look");
  }
}

export function drawBanner() {
  fill(byId("offline"), state.isLocked ? say("locked") : say("offline", location.port || 80)).hidden = state.isOnline;
}

watch(() => [state.isOnline, state.isLocked, state.preferences], drawBanner);

watch(
  () => [state.isOnline],
  (signal) => {
    if (state.isOnline) return navigator.locks.request("watch", { signal }, () => standGuard(signal));
    const timer = setInterval(() => call("launch", null).then(({ external, hasOwnBook }) => update({ isOnline: true, external, hasOwnBook })), RETRY_MS);
    signal.onabort = () => clearInterval(timer);
  },
);
