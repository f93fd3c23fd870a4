// The loaded replay and the UI state.
/** @import { Language, CellIndex, Replay } from "#page/replay.js" */
import { createObservable } from "#page/observable.js";

/** @typedef {"pruned" | "naive"} Side */

/**
 * Undefined until the first `loadReplay`.
 * @type {Replay}
 */
export let replay;

export const state = {
  /** Incremented by each `loadReplay`. */
  replayVersion: 0,
  language: /** @type {Language} */ (document.documentElement.lang),
  isDark: matchMedia("(prefers-color-scheme: dark)").matches,
  /** @type {"search" | "contrast" | "summary"} */
  view: "search",
  /** The number of arrivals shown in each run. */
  time: { pruned: 0, naive: 0 },
  isPlaying: false,
  zoom: 1,
  /**
   * Whether the fill color shows the label (in a summary, the kept count) instead of the distance.
   */
  colorsByLabel: false,
  /** @type {{ side: Side, cellIndex: CellIndex } | null} */
  selection: null,
  /** The arrival in `selection` whose route is drawn, or -1. */
  selectedArrival: -1,
};

export const { watch, update } = createObservable(state);

/**
 * Like `watch`, but skips `listener` for a summary, which has no runs.
 * @param {(keyof typeof state)[]} fields
 * @param {() => void} listener
 */
export function watchRuns(fields, listener) {
  watch(fields, () => replay.runs && listener());
}

/**
 * Replaces the replay, seeks to its end, and notifies every listener.
 * @param {Replay} nextReplay
 */
export function loadReplay(nextReplay) {
  replay = nextReplay;
  const { runs } = nextReplay;
  state.view = !runs ? "summary" : state.view === "summary" ? "search" : state.view;
  state.time = {
    pruned: runs?.pruned.cellIndex.length ?? 0,
    naive: runs?.naive.cellIndex.length ?? 0,
  };
  update({
    ...state,
    replayVersion: state.replayVersion + 1,
    isPlaying: false,
    selection: null,
    selectedArrival: -1,
  });
}

/**
 * Memoizes `compute` per replay.
 * @template T
 * @param {() => T} compute
 * @returns {() => T}
 */
export function memoizePerReplay(compute) {
  /** @type {WeakMap<Replay, T>} */
  const cache = new WeakMap();
  return () => {
    if (!cache.has(replay)) cache.set(replay, compute());
    return /** @type {T} */ (cache.get(replay));
  };
}
