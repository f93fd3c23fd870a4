// The list of events on a level's route. Clicking one seeks the replay to it.
/** @import { RouteEvent } from "#page/replay.js" */
import { createElement, queryElement } from "#page/dom.js";
import { getReplayText } from "#page/language.js";
import { seek } from "#page/playback.js";
import { traceChain } from "#page/run.js";
import { memoizePerReplay, replay, state, watch } from "#page/state.js";

/** The arrival at each step of the best route. */
const getBestChain = memoizePerReplay(() =>
  replay.runs ? traceChain(replay.runs.pruned, replay.runs.pruned.goal) : [],
);

/** @param {RouteEvent} event */
function createEventRow({ step, text }) {
  if (!replay.runs) return createElement("li", {}, getReplayText(text));
  const time = getBestChain()[step] + 1;
  const button = createElement("button", { "data-time": String(time) }, getReplayText(text));
  button.addEventListener("click", () => seek(time));
  return createElement("li", {}, button);
}

export function initEvents() {
  watch(["language"], () => {
    queryElement("#events-card").hidden = replay.events.length === 0;
    queryElement("#events").replaceChildren(...replay.events.map(createEventRow));
  });
  watch(["language", "time"], () => {
    for (const button of queryElement("#events").querySelectorAll("button")) {
      button.ariaCurrent = String(Number(button.dataset.time) === state.time.pruned);
    }
  });
}
