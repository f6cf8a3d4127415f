// Everything that the page shows, and the one way in which a change takes effect.

export const state = {
  /** The tree of moves with its start and tags (see tree.js), and the node on the board. */
  game: null,
  node: null,
  /** These count the changes made in place: to the tree and its tags, and to what is known of its positions. */
  revision: 0,
  knowledge: 0,
  /** "play", "study" or "review". */
  mode: "play",
  isFlipped: false,
  isAnimated: false,
  /** The game against the engine; see match.js. */
  match: null,
  isChoosingMatch: false,
  /** The piece in hand, the column under the pointer, and the hint's route. */
  selected: null,
  hovered: null,
  hint: null,
  isAnalysing: true,
  /** How long to analyse this position, in milliseconds, if longer than usual. */
  deeper: null,
  /** The position being set up: {pieces, side, brush}. */
  editor: null,
  /** The file that the game came from: {id, name, encoding, count, index}. */
  file: null,
  /** The milliseconds a position of the review under way, its share done, and the error being tried again. */
  reviewTime: null,
  progress: 0,
  retry: null,
  /** The id of what the command line last had this tab show. */
  launch: null,
  preferences: null,
  isOnline: true,
};

const watchers = [];
let isFlushDue = false;

export function update(changes) {
  Object.assign(state, changes);
  if (!isFlushDue) queueMicrotask(flush);
  isFlushDue = true;
}

/** Notes a change to the tree or the tags. */
export const revise = (changes) => update({ ...changes, revision: state.revision + 1 });

/** Notes that a node has gained its position or its analysis. */
export const learn = () => update({ knowledge: state.knowledge + 1 });

/**
 * Calls `run` whenever one of the values that `inputs` returns has changed. The signal that it is given aborts at
 * the next such change, which is how a search of a position that has been left gets stopped.
 */
export function watch(inputs, run) {
  watchers.push({ inputs, run });
}

function flush() {
  isFlushDue = false;
  if (!state.game) return;
  for (const watcher of watchers) {
    const inputs = watcher.inputs();
    if (watcher.last?.every((value, index) => Object.is(value, inputs[index]))) continue;
    watcher.controller?.abort();
    Object.assign(watcher, { last: inputs, controller: new AbortController() });
    watcher.run(watcher.controller.signal);
  }
}
