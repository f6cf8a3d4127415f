// The game's title and tags, and the file that it came from.

import { byId, element, fill } from "../../web/dom.js";
import { state, watch } from "./state.js";
import { localName, say, tagText } from "./text.js";
import { tag, tagsOf } from "./tree.js";

const HIDDEN_TAGS = ["FEN", "Variant", "Format", "SetUp"];

function draw() {
  const { game, file } = state;
  const tags = tagsOf(game).filter(([name, value]) => value.trim() && !HIDDEN_TAGS.includes(name));
  const title = [tag(game, "Title") || localName(tag(game, "Event") ?? ""), tag(game, "Date")].filter((text) => /[^\s?.]/.test(text ?? ""));
  fill(byId("game-title"), title.join(" · ") || say("details"));
  /** @param {Tag} tag */
  const cells = ([name, value]) => [element("dt", {}, tagText(name)), element("dd", {}, name === "Reason" ? say(value) : localName(value))];
  fill(byId("tags"), tags.length ? tags.map(cells) : element("dt", {}, say("none")));
  fill(byId("pick-game"), file && (file.count > 1 ? say("gameOf", file.index + 1, file.count) : say("encoding"))).hidden = !file;
}

byId("game-title").onclick = () => {
  byId("tags").hidden = !byId("tags").hidden;
  byId("game-title").ariaExpanded = String(!byId("tags").hidden);
};

watch(() => [state.revision, state.file, state.preferences], draw);
