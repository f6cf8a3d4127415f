// Calls to the server. Each answer is a series of JSON lines, and to abort a call stops its search.

import { update } from "./state.js";
import { pathTo, tag } from "./tree.js";

/** The server's limit on a request. */
export const MAX_MEGABYTES = 32;

/** The server's objection, in `en` and perhaps in `zh`. */
export class Refusal extends Error {
  constructor(cause) {
    super(cause.en);
    this.words = cause;
  }
}

/** The server did not answer. */
export class Offline extends Error {}

/** Waits for the network, whose failure means that the engine has gone. */
async function reach(promise, signal) {
  try {
    const result = await promise;
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    update({ isOnline: false });
    throw new Offline(error.message);
  }
}

/** Posts `body`, calls `onLine` with each line of the answer, and returns the last. */
export async function post(path, body, signal, onLine) {
  const response = await reach(fetch(path, { method: "POST", body, signal }), signal);
  if (!response.ok) throw new Refusal({ en: await reach(response.text(), signal) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, last] = ["", null];
  for (;;) {
    const { done, value } = await reach(reader.read(), signal);
    if (done) return last;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const line of lines) {
      last = JSON.parse(line);
      if (last?.error) throw new Refusal(last.error);
      onLine?.(last);
    }
  }
}

export const call = (request, signal, onLine) => post("/api", JSON.stringify(request), signal, onLine);

/** A game without moves; from the standard position if there is no `fen`. */
export async function start(variant, fen) {
  return { ...(await call({ game: [{ variant, fen, moves: [] }, "start"] })), isStandard: fen === undefined };
}

/** Has `task` done at `node` of `game`. */
export function ask(game, node, task, signal, onLine) {
  const setup = { variant: game.variant, fen: game.fen, rule: tag(game, "RepetitionRule") ?? "" };
  return call({ game: [{ ...setup, moves: pathTo(node).map(({ move }) => move) }, task] }, signal, onLine);
}
