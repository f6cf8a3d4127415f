// Starts the page. Each module imported for its effect binds its own elements and watches the state.

import "./settings.js";
import "./annotation.js";
import "./connection.js";
import "./controls.js";
import "./engine_panel.js";
import "./files.js";
import "./match_panel.js";
import "./move_list.js";
import "./players.js";
import "./pointer.js";
import "./review_panel.js";
import "./verdict.js";
import { call, start } from "./api.js";
import { openGame } from "./navigation.js";
import { browse } from "./picker.js";
import { resume } from "./snapshot.js";
import { state, update } from "./state.js";

/** Shows what the command line named, unless this tab has shown it before. */
async function launch() {
  const { id, game, isForStudy, fileName } = await call("launch", null);
  const isNew = Boolean(id) && id !== state.launch;
  if (isNew && game) openGame({ ...game, isStandard: !isForStudy }, { mode: isForStudy ? "study" : "play" });
  if (!state.game) openGame(await start("xiangqi"));
  if (isNew) update({ launch: id });
  if (isNew && id && fileName) await browse({ id, name: fileName });
}

resume();
launch();
