// Calls to the server. Each answer is a series of JSON lines, and to abort a call stops its search.

import { secret } from "./secret.js";
import { update } from "./state.js";
import { pathTo, tag } from "./tree.js";

/** The server's objection. */
export class Refusal extends Error {
  /** @param {Words} cause */
  constructor(cause) {
    super(cause.en);
    this.words = cause;
  }
}

/** The server did not answer, or does not know our secret. */
export class Offline extends Error {
  name = "Offline";
}

/**
 * Waits for the network, whose failure means that the engine has gone.
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 */
async function reach(promise, signal) {
  try {
    const result = await promise;
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    signal?.throwIfAborted();
    update({ isOnline: false, isLocked: false });
    throw new Offline(String(error));
  }
}

/**
 * Posts `body`, calls `onLine` with each line of the answer, and returns the last.
 * @template Line
 * @param {string} path
 * @param {BodyInit} body
 * @param {AbortSignal} [signal]
 * @param {(line: Line) => void} [onLine]
 * @returns {Promise<Line>}
 */
export async function post(path, body, signal, onLine) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret())}` };
  const response = await reach(fetch(path, { method: "POST", headers, body, signal }), signal);
  if (response.status === 401) {
    update({ isOnline: false, isLocked: true });
    throw new Offline("wrong secret");
  }
  if (!response.ok || !response.body) throw new Refusal({ en: await reach(response.text(), signal) });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  let last;
  for (;;) {
    const { done, value } = await reach(reader.read(), signal);
    // Firefox ends the stream without an error when the server dies.
    if (done) return last === undefined ? reach(Promise.reject(new Error("no answer")), signal) : last;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      last = JSON.parse(line);
      if (last?.error) throw new Refusal(last.error);
      onLine?.(last);
    }
  }
}

/**
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} request
 * @param {AbortSignal} [signal]
 * @param {(line: Calls[Name][1]) => void} [onLine]
 */
export const call = (name, request, signal, onLine) => post("/api", JSON.stringify({ [name]: request }), signal, onLine);

/**
 * Has the task `name` done at a position.
 * @template {keyof Tasks} Name
 * @param {Setup} setup
 * @param {Name} name
 * @param {Tasks[Name][0]} request
 * @param {AbortSignal} [signal]
 * @param {(line: Tasks[Name][1]) => void} [onLine]
 */
function perform(setup, name, request, signal, onLine) {
  return post("/api", JSON.stringify({ game: [setup, { [name]: request }] }), signal, onLine);
}

/**
 * A game without moves; from the standard position if there is no `fen`.
 * @param {string} variant
 * @param {string} [fen]
 * @returns {Promise<PlainGame>}
 */
export async function start(variant, fen) {
  return { ...(await perform({ variant, fen, moves: [] }, "start", null)), isStandard: fen === undefined };
}

/**
 * Has the task `name` done at `node` of `game`.
 * @template {keyof Tasks} Name
 * @param {Game} game
 * @param {TreeNode} node
 * @param {Name} name
 * @param {Tasks[Name][0]} request
 * @param {AbortSignal} [signal]
 * @param {(line: Tasks[Name][1]) => void} [onLine]
 */
export function ask(game, node, name, request, signal, onLine) {
  const setup = { variant: game.variant, fen: game.fen, rule: tag(game, "RepetitionRule") ?? "" };
  return perform({ ...setup, moves: pathTo(node).map(({ move }) => move) }, name, request, signal, onLine);
}
