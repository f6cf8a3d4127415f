// Installs the npm package into an empty project, and talks to an engine.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFile, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function tarball() {
  const folder = inRepository("target/wasm");
  return join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")));
}

/** A new project with the package installed. Its `entry.js` exports what the package does. */
export function install() {
  const project = mkdtempSync(join(tmpdir(), "wuxiang-"));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "entry.js"), 'export * from "wuxiang";');
  execFileSync("npm", ["install", "--offline", "--no-audit", "--no-fund", tarball()], { cwd: project });
  return project;
}

/** A plain static host: it sends no header that isolates the page. */
export async function serve(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(({ url }, response) =>
    readFile(join(folder, url), (error, bytes) =>
      response.writeHead(error ? 404 : 200, { "content-type": types[extname(url)] ?? "text/plain" }).end(bytes),
    ),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

/** The native program, with the package's interface. */
export function native(binary) {
  const child = spawn(binary, [], { stdio: ["pipe", "pipe", "inherit"] });
  return {
    postMessage: (line) => child.stdin.write(`${line}\n`),
    addMessageListener: ((lines) => (listener) => lines.on("line", listener))(createInterface(child.stdout)),
    terminate: () => child.kill(),
  };
}

/** A function that sends commands to `engine`, and gives its lines up to the first that starts with `last`. */
export function asker(engine) {
  const lines = [];
  let wake = () => {};
  engine.addMessageListener((line) => wake(lines.push(line)));
  return async (commands, last) => {
    for (const command of commands.split("\n").filter(Boolean)) engine.postMessage(command);
    const end = () => lines.findIndex((line) => line.startsWith(last)) + 1;
    while (!end()) await new Promise((resolve) => (wake = resolve));
    return lines.splice(0, end());
  };
}

/** The word after `keyword` in the last of `lines` that has it. */
export const last = (lines, keyword) => lines.findLast((line) => line.includes(`${keyword} `))?.split(`${keyword} `)[1].split(" ")[0];

/** The same as `asker`, for an engine in a page of `browser` at `url`, which hosts a project from `install`. */
export async function askerInPage(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}/package.json`);
  await page.evaluate(`import("/node_modules/wuxiang/browser.js").then(async ({ createEngine }) => {
    globalThis.ask = (${asker})(await createEngine());
  })`);
  return { page, ask: (...words) => page.evaluate((words) => globalThis.ask(...words), words) };
}
