// Live analysis. The latest report is kept on its node.

import { ask } from "./api.js";
import { learn, state, update, watch } from "./state.js";
import { isReviewed } from "./tree.js";

/** The search ends by itself, so that a page that is left open costs nothing. */
const USUAL_MS = 4000;
const DEEPER_FACTOR = 8;
const LONGEST_MS = 3_600_000;

/** Whether the engine's lines are on show: in study, and where a review leaves the moves that it covers. */
export function showsAnalysis() {
  const { mode, node, game, editor, retry, reviewTime } = state;
  if (mode === "study") return !editor;
  return mode === "review" && !retry && !reviewTime && Boolean(node.parent) && !node.review && isReviewed(game);
}

const isShown = () => showsAnalysis() && (state.isAnalysing || state.mode === "review");

/** A try at a better move is searched to judge it, but its lines would give the answer away. */
const isWanted = () => isShown() || (state.retry !== null && state.node !== state.retry.parent);

/** The report for the position on the board, if there is one to show. */
export const currentAnalysis = () => (isShown() ? state.node.analysis : undefined);

export const searchTime = () => state.deeper ?? USUAL_MS;

export const lineCount = () => Number(state.preferences.lines);

export const toggleAnalysis = () => update({ isAnalysing: !state.isAnalysing });

export const goDeeper = () => update({ deeper: Math.min(LONGEST_MS, DEEPER_FACTOR * (state.node.analysis?.time ?? USUAL_MS)) });

watch(
  () => [isWanted() && state.isOnline && state.node, state.deeper, lineCount()],
  async (signal) => {
    if (!isWanted() || !state.isOnline) return;
    const [{ game, node }, time, lines] = [state, searchTime(), lineCount()];
    const known = node.analysis?.asked === lines ? node.analysis : undefined;
    if (known?.isDone && (known.isExact || (known.time ?? 0) >= time)) return;
    node.analysis = known && { ...known, isDone: false };
    learn();
    await ask(game, node, "analyse", { lines, time }, signal, (report) => {
      if (!report) return;
      // A search starts again from depth 1, and what is shown must not get worse.
      if (!report.isExact && report.depth < (node.analysis?.depth ?? 0)) return;
      node.analysis = { ...report, asked: lines };
      learn();
    });
    node.analysis &&= { ...node.analysis, time, isDone: true };
    learn();
  },
);
