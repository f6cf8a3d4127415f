// Starts the page. Each module imported for its effect binds its own elements and watches the state.

import "./settings.js";
import "./annotation.js";
import "./controls.js";
import "./details.js";
import "./engine_panel.js";
import "./explorer.js";
import "./exporting.js";
import "./external_panel.js";
import "./lesson_panel.js";
import "./match_panel.js";
import "./move_list.js";
import "./players.js";
import "./pointer.js";
import "./reader.js";
import "./review_panel.js";
import "./save_status.js";
import "./verdict.js";
import { call, start } from "./api.js";
import { drawBanner } from "./connection.js";
import { loadGame, refresh } from "./loading.js";
import { chosenVariant } from "./match_form.js";
import { openGame } from "./navigation.js";
import { explain } from "./notice.js";
import { browse } from "./picker.js";
import { keepSecret } from "./secret.js";
import { resume } from "./snapshot.js";
import { state, update } from "./state.js";

/** Shows what the command line named, unless this tab has shown it before. */
async function launch() {
  const gameToLoad = resume();
  const { launched, ...offers } = await call("launch", null);
  keepSecret();
  const { id, game, isForStudy, fileName } = launched;
  const isNew = Boolean(id) && id !== state.launch;
  if (isNew && game) openGame({ ...game, isStandard: !isForStudy }, { mode: isForStudy ? "study" : "play" });
  else if (gameToLoad !== null) await loadGame(gameToLoad).catch(explain("refused"));
  if (!state.game) openGame(await start(chosenVariant()).catch(() => start("xiangqi")));
  update({ ...offers, launch: id ?? state.launch });
  await (isNew && id && fileName ? browse({ id, name: fileName }) : refresh());
}

launch().finally(drawBanner);
