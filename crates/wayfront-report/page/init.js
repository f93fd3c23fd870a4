// Initializes every component of `body.html`. A replay must be loaded first.
import { initBoards } from "#page/board.js";
import { initContrast } from "#page/contrast.js";
import { initEvents } from "#page/events.js";
import { initKeyboard } from "#page/keyboard.js";
import { initLegend } from "#page/legend.js";
import { renderOverview } from "#page/overview.js";
import { initPlayback } from "#page/playback.js";
import { initSelection } from "#page/selection.js";
import { state, watch } from "#page/state.js";
import { initStatus } from "#page/status.js";

export function initReplayView() {
  watch(["view"], () => (document.body.dataset.view = state.view));
  watch(["language"], renderOverview);
  initPlayback();
  initStatus();
  initContrast();
  initSelection();
  initEvents();
  initLegend();
  initKeyboard();
  // Last, because the boards fill the remaining space.
  initBoards();
}
