// Runs a test of the board with a server and a library of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { BINARY, launchBrowser } from "./support.js";
import { Tab } from "./tab.js";

export const MARKUP = "</script><img src=x onerror=alert(1)>";
/** Yellow's fourth move allows a line of five, and Red's fifth misses it. */
export const CONNECT_GAME = `[Variant "connect5"]\n[White "${MARKUP}"]\n1. e f 2. e f {<b>mine</b>} 3. e f (3. d) 4. e a 5. a e *\n\n`;
/** After a standard opening, Black's last move gives a chariot away. */
export const XIANGQI_GAME = `[Red "甲"]\n[Black "乙"]\n1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. c3c4 g6g5 5. h0h6 h7i7
  6. h6g6 h9h6 7. g6h6 1-0\n\n`;
export const MATE_IN_ONE = "3k5/R8/9/9/9/9/9/9/9/4K3R w - - 0 1";

export const [browser, folder] = [await launchBrowser(), mkdtempSync(join(tmpdir(), "wuxiang-"))];
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** `wuxiang board` with a new library of its own. */
class Server {
  port = 0;
  library = join(mkdtempSync(join(folder, "library-")), "library.sqlite");
  env = { ...process.env, WUXIANG_LIBRARY: this.library };

  /** Starts it, on the same port as before if it has run. */
  async start(flags = []) {
    this.child = spawn(BINARY, ["board", "--no-open", "--port", this.port, ...flags], { env: this.env, stdio: ["ignore", "pipe", "ignore"] });
    this.exited = once(this.child, "exit");
    [this.url] = await Promise.race([once(createInterface(this.child.stdout), "line"), this.exited]);
    this.port = new URL(this.url).port;
  }

  kill() {
    this.child.kill("SIGKILL");
    return this.exited;
  }

  /** The games that `library find` prints. */
  find(...flags) {
    return execFileSync(BINARY, ["library", "find", ...flags], { env: this.env, encoding: "utf8", stdio: "pipe" });
  }
}

/** A test with a server and a browser profile of its own, whose console must stay clean. */
export function scenario(name, { flags = () => [], skip = false, ...options }, body) {
  test(name, { skip }, async () => {
    const [server, context] = [new Server(), await browser.newContext({ locale: "en", ...options })];
    try {
      await server.start(flags());
      const tab = await Tab.open(context, server.url);
      await body(tab, tab.page, { server, context });
      assert.deepEqual(tab.errors, []);
    } finally {
      await context.close();
      await server.kill();
    }
  });
}
