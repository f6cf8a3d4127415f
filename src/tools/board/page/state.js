// Everything that the page shows, and the one way in which a change takes effect.

/** @type {Omit<State, "game" | "node">} */
const initial = {
  revision: 0,
  knowledge: 0,
  opened: 0,
  mode: "play",
  isFlipped: false,
  isAnimated: false,
  match: null,
  isChoosingGame: false,
  selected: null,
  hovered: null,
  hint: null,
  isAnalysing: true,
  deeper: null,
  editor: null,
  file: null,
  reviewTime: null,
  progress: 0,
  retry: null,
  showsAnswers: false,
  lesson: null,
  external: null,
  hasOwnBook: false,
  engineFault: null,
  explorer: { source: null, name: "", side: 0 },
  search: null,
  libraryRevision: 0,
  hasImports: false,
  saveError: null,
  copies: 0,
  launch: null,
  preferences: {},
  isOnline: true,
  isLocked: false,
};

/** No watcher runs before the first game is set. */
export const state = /** @type {State} */ (initial);

/**
 * @type {{ inputs: () => unknown[], run: (signal: AbortSignal) => void, last?: unknown[], controller?: AbortController }[]}
 */
const watchers = [];
let isFlushDue = false;

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  if (!isFlushDue) queueMicrotask(flush);
  isFlushDue = true;
}

/**
 * Notes a change to the tree or the tags.
 * @param {Partial<State>} [changes]
 */
export const revise = (changes) => update({ ...changes, revision: state.revision + 1 });

/** Notes that a node has gained its position or its analysis. */
export const learn = () => update({ knowledge: state.knowledge + 1 });

/**
 * Calls `run` whenever one of the values that `inputs` returns has changed. The signal that it is given aborts at
 * the next such change, which is how a search of a position that has been left gets stopped.
 * @param {() => unknown[]} inputs
 * @param {(signal: AbortSignal) => void} run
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
    watcher.last = inputs;
    watcher.controller = new AbortController();
    watcher.run(watcher.controller.signal);
  }
}
