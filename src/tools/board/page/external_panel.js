// The line of the engine that `--engine` named, beside ours in Study, and that engine's place in the page's lists.

import { all, byId, element, fill } from "../../web/dom.js";
import { Refusal, ask } from "./api.js";
import { searchTime, showsAnalysis } from "./analysis.js";
import { stepButtons } from "./line_view.js";
import { state, watch } from "./state.js";
import { cause, say, scoreText } from "./text.js";

/** Stepping quickly through a game must not start a process for each position. */
const DELAY_MS = 200;

const isShown = () => Boolean(state.external) && state.mode === "study" && showsAnalysis() && state.isAnalysing;

/** @param {TreeNode} node @param {SearchReport | null} report */
function draw(node, report) {
  const [line] = report?.lines ?? [];
  fill(byId("external-depth"), report && say("depth", report.depth));
  fill(byId("external-line"), line && [element("strong", {}, scoreText(line.score)), element("span", { className: "steps" }, stepButtons(node, line.steps))]);
}

watch(
  () => [isShown() && state.node, state.isOnline, state.deeper, state.preferences],
  async (signal) => {
    const { game, node } = state;
    byId("external").hidden = !isShown();
    draw(node, null);
    if (!isShown() || !state.isOnline) return;
    await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
    await ask(game, node, "analyseExternal", searchTime(), signal, (report) => draw(node, report)).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      fill(byId("external-line"), element("span", { className: "fault" }, say("refused", cause(error.words))));
    });
  },
);

watch(
  () => [state.external],
  () => {
    for (const place of all(".external-name")) fill(place, state.external);
    for (const choice of all(".needs-external")) choice.hidden = !state.external;
  },
);
