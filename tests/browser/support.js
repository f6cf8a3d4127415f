// Finds the binary and starts the browser that the environment names.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

export const BINARY = process.env.WUXIANG;
export const IS_FIREFOX = process.env.WUXIANG_BROWSER === "firefox";

const onPath = (...names) => process.env.PATH.split(delimiter).flatMap((path) => names.map((name) => join(path, name))).find(existsSync);

export function launchBrowser() {
  // The channel drives an ordinary Firefox, through WebDriver BiDi.
  if (IS_FIREFOX) return firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox") });
  return chromium.launch({ executablePath: onPath("chromium"), args: ["--disable-gpu", "--disable-quic"] });
}
