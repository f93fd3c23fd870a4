// The side-by-side view of the pruned search and the naive search.
import { queryElement } from "#page/dom.js";
import { createParagraphs } from "#page/language.js";
import { getEndTime, getRunTimes } from "#page/playback.js";
import { getRun } from "#page/run.js";
import { replay, state, update, watch } from "#page/state.js";

export const hasContrast = () => replay.contrast.texts.length > 0;

/** Seeks both runs to the arrival that the naive rule wrongly discards, or else to the end. */
export function seekToLoss() {
  const { loss } = replay.contrast;
  if (!loss) {
    return update({ time: getRunTimes(getEndTime()), isPlaying: false, selectedArrival: -1 });
  }
  const cost = getRun("naive").cost[loss.naive];
  const matchingArrival =
    loss.pruned >= 0
      ? loss.pruned
      : getRun("pruned").cost.findLastIndex((prunedCost) => prunedCost <= cost);
  const time = { naive: loss.naive + 1, pruned: matchingArrival + 1 };
  update({ time, isPlaying: false, selection: null, selectedArrival: -1 });
}

/** @param {boolean} isVisible */
export function showContrast(isVisible) {
  const selection = state.selection && {
    ...state.selection,
    side: /** @type {const} */ ("pruned"),
  };
  update({ view: isVisible ? "contrast" : "search", selection, selectedArrival: -1 });
  if (isVisible) seekToLoss();
}

export function initContrast() {
  queryElement("#show-search").addEventListener("click", () => showContrast(false));
  queryElement("#show-contrast").addEventListener("click", () => showContrast(true));
  queryElement("#to-loss").addEventListener("click", seekToLoss);
  watch(["replayVersion"], () => {
    queryElement("#to-loss").hidden = !replay.contrast.loss;
    queryElement("#show-search").hidden = queryElement("#show-contrast").hidden = !hasContrast();
  });
  watch(["language"], () =>
    queryElement("#contrast").replaceChildren(...createParagraphs(replay.contrast.texts)),
  );
  watch(["view"], () => {
    queryElement("#show-search").ariaPressed = String(state.view === "search");
    queryElement("#show-contrast").ariaPressed = String(state.view === "contrast");
  });
}
