// Hands a file to the server.

import { Refusal, post } from "./api.js";
import { say } from "./text.js";

/** The server's limit on a request. */
const MAX_MEGABYTES = 32;

/** @param {File} file @returns {Promise<NamedSource>} */
export async function uploadFile(file) {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw new Refusal({ en: say("tooLarge", file.name, MAX_MEGABYTES) });
  // Read here, a folder or a vanished file cannot pass for a failure of the network.
  const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal({ en: say("notAFile", file.name) })));
  /** @type {Uploaded} */
  const { id } = await post("/api/file", bytes);
  return { id, name: file.name };
}
