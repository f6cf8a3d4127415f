// The secret that every call needs. It comes in the address that the server prints.

import { recall, remember } from "./storage.js";

const KEY = "secret";
const fromAddress = new URLSearchParams(location.search).get("token");

/** A tab stays with the library that it began with. */
export const secret = () => fromAddress ?? recall("sessionStorage", KEY) ?? recall("localStorage", KEY) ?? "";

/** Once the server has accepted the secret, this keeps it for reloads and new tabs, and takes it off the screen. */
export function keepSecret() {
  remember("localStorage", KEY, secret());
  if (remember("sessionStorage", KEY, secret())) history.replaceState(null, "", "/");
}
