// Uses a page as a person would.

import { readFileSync } from "node:fs";

import { IS_FIREFOX } from "./support.js";

export class Tab {
  /** What the console has complained of. */
  errors = [];

  constructor(page) {
    this.page = page;
    // Only a hang takes this long.
    page.setDefaultTimeout(Number(process.env.WUXIANG_PATIENCE_MS ?? 120_000));
    // Firefox also reports the rejections that the page's `unhandledrejection` has dealt with.
    page.on("pageerror", (error) => (IS_FIREFOX && /^(AbortError|Offline)/.test(error.stack)) || this.errors.push(error.stack));
    // Chromium itself logs each request that fails.
    const isComplaint = (message) => ["error", "warning"].includes(message.type()) && !message.text().startsWith("Failed to load resource");
    page.on("console", (message) => isComplaint(message) && this.errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
  }

  static async open(context, url) {
    const tab = new Tab(await context.newPage());
    await tab.page.goto(url);
    await tab.page.waitForSelector("#board .frame");
    return tab;
  }

  /** Waits until an element that fits `selector` is visible and has `text`. */
  sees(selector, text) {
    return this.page.locator(`${selector} >> visible=true`).filter({ hasText: text }).first().waitFor();
  }

  count(selector) {
    return this.page.locator(selector).count();
  }

  /** Where on the screen a point such as "h2" is, on a board that is not turned. Rows count from 0. */
  locate(name) {
    return this.page.locator("#board").evaluate((svg, [column, row]) => {
      const { y, height } = svg.viewBox.baseVal;
      const bottom = Math.round((y + height) / 100 - 1) * 100;
      const point = new DOMPoint(100 * column, bottom - 100 * row).matrixTransform(svg.getScreenCTM());
      return [point.x, point.y];
    }, [name.charCodeAt(0) - 97, Number(name.slice(1))]);
  }

  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.locate(name)));
  }

  /** Firefox's driver does not count clicks, and on a busy machine its two may be far apart. */
  async doubleClick(selector) {
    if (!IS_FIREFOX) return this.page.dblclick(selector);
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    for (const detail of [1, 2]) {
      const click = ([x, y, detail]) => document.elementFromPoint(x, y).dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail, clientX: x, clientY: y }));
      await this.page.evaluate(click, [x + width / 2, y + height / 2, detail]);
    }
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.locate(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.locate(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async type(move) {
    await this.page.evaluate(() => document.activeElement.blur());
    await this.page.keyboard.press("m");
    await this.page.keyboard.type(`${move}\n`);
    await this.page.waitForFunction(() => document.getElementById("typed").value === "");
    await this.page.keyboard.press("Escape");
  }

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    }, text);
  }

  drop(name, text) {
    return this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      for (const type of ["dragover", "drop"]) document.body.dispatchEvent(Object.assign(new Event(type, { bubbles: true, cancelable: true }), { dataTransfer }));
    }, [name, text]);
  }

  /** Saves a file in `format`, and returns it. */
  async download(format = "pgn") {
    const save = () => this.page.click("#save").then(() => this.page.click(`[data-format=${format}]`));
    if (IS_FIREFOX) {
      // Its driver has no event for a download, so the link is read instead.
      await this.page.evaluate(() => {
        window.exported = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob.text()), "data:,")));
      });
      await save();
      return this.page.evaluate(() => window.exported);
    }
    const [download] = await Promise.all([this.page.waitForEvent("download"), save()]);
    return readFileSync(await download.path(), "utf8");
  }

  isSaved() {
    return this.page.waitForSelector("#saved.saved");
  }

  async review() {
    await this.page.selectOption("#review-effort", { index: 0 });
    await this.page.click("#run-review");
    await this.page.waitForSelector("#review-start");
  }

  /** The moves of the main line, and those of the variations. */
  moves() {
    const texts = (selector) => this.page.locator(selector).allTextContents().then((all) => all.join(" "));
    return Promise.all([texts("#moves .move > span"), texts("#moves .variation .step > span")]);
  }

  #state() {
    return this.page.evaluateHandle(async () => (await import("/board/page/state.js")).state);
  }

  /** Waits until the page knows the position on the board, and returns its legal moves. */
  async steps() {
    const found = await this.page.waitForFunction(({ node }) => node.position?.legal, await this.#state(), { polling: 50 });
    return found.jsonValue();
  }

  /** Waits for the user's turn, and returns the legal moves as the protocol writes them; none once the game is over. */
  async legalMoves() {
    const found = await this.page.waitForFunction(({ match, game }) => {
      if (!match) return false;
      if (match.result) return [];
      const { position, ply } = match.tip;
      return (game.side + ply) % 2 === match.side && position && !position.outcome && position.legal.map(({ move }) => move);
    }, await this.#state(), { polling: 50 });
    return found.jsonValue();
  }
}
