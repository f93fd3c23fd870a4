// Entry point of the replay page: loads the embedded replay.
import { showContrast } from "#page/contrast.js";
import { queryElement } from "#page/dom.js";
import { initReplayView } from "#page/init.js";
import { getReplayText, localize } from "#page/language.js";
import { initPreferences } from "#page/preferences.js";
import { loadReplay, replay, watch } from "#page/state.js";
import { unpackReplay } from "#page/unpack.js";

/** Message IDs for the command's names of inputs that are not files. */
const UNNAMED_SOURCES = new Map([
  ["standard input", "page-standard-input"],
  ["counterexample", "page-counterexample"],
]);

loadReplay(unpackReplay(JSON.parse(queryElement("#replay").textContent)));
initPreferences();
watch(["language"], () => {
  const messageId = UNNAMED_SOURCES.get(replay.source);
  const source = messageId ? localize(messageId) : replay.source;
  document.title = `${source} · ${getReplayText(replay.title)} · Wayfront`;
  queryElement("#problem").textContent = getReplayText(replay.title);
  queryElement("#source").textContent = source;
});
initReplayView();
// The replay of a check has a loss only if it is the checked program's mistake.
if (replay.mistake && replay.runs && replay.contrast.loss) showContrast(true);
