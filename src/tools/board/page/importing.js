// Adds files of games to the library.

import { byId, element, fill } from "../../web/dom.js";
import { Refusal, call } from "./api.js";
import { showLibrary } from "./library.js";
import { explain } from "./notice.js";
import { state, update } from "./state.js";
import { cause, say } from "./text.js";
import { uploadFile } from "./upload.js";

const chooser = byId("import-files", HTMLInputElement);
const progress = byId("import-progress", HTMLProgressElement);

/**
 * Imports each of `files`, and reports on them together.
 * @param {(File | NamedSource)[]} files
 */
export async function importFiles(files) {
  const [controller, total] = [new AbortController(), { added: 0, known: 0, unread: 0 }];
  /** @type {string[]} */
  const faults = [];
  showLibrary({ shelf: "all" });
  fill(byId("import-report"));
  [byId("importing").hidden, byId("import", HTMLButtonElement).disabled, progress.value] = [false, true, 0];
  byId("stop-import").onclick = () => controller.abort();

  /** @param {File | NamedSource} file @param {number} index */
  const importOne = async (file, index) => {
    const source = file instanceof File ? await uploadFile(file) : file;
    const report = await call("import", source, controller.signal, ({ share }) => (progress.value = (index + share) / files.length));
    const { added, known } = report.counts;
    Object.assign(total, { added: total.added + added, known: total.known + known, unread: total.unread + report.read - added - known });
    faults.push(...report.faults.map(([number, words]) => say("gameFault", file.name, number, cause(words))));
    if (report.failure) throw new Refusal(report.failure);
  };
  try {
    for (const [index, file] of files.entries()) {
      await importOne(file, index).catch((error) => (error instanceof Refusal ? faults.push(`${file.name}: ${cause(error.words)}`) : Promise.reject(error)));
    }
    const summary = element("p", {}, say("imported", total.added, total.known), total.unread > 0 && say("unread", total.unread));
    fill(byId("import-report"), summary, faults.map((fault) => element("p", { className: "fault" }, fault)));
  } catch (error) {
    if (controller.signal.aborted) fill(byId("import-report"), say("importStopped"));
    else explain("refused")(error);
  } finally {
    [byId("importing").hidden, byId("import", HTMLButtonElement).disabled] = [true, false];
    update({ libraryRevision: state.libraryRevision + 1, hasImports: state.hasImports || total.added > 0 });
  }
}

byId("import").onclick = () => chooser.click();
chooser.onchange = () => {
  if (chooser.files?.length) importFiles([...chooser.files]);
  chooser.value = "";
};
