// The contents of each slot at a replay time.
/** @import { Lattice } from "#page/lattice.js" */
/** @import { Run, Tile } from "#page/replay.js" */
import { DISCARDED, getExtent } from "#page/run.js";
import { memoizePerReplay, replay, state } from "#page/state.js";

/** The value ranges of the color gradient. */
export const getCostRange = memoizePerReplay(() =>
  getExtent(
    replay.runs
      ? [...replay.runs.pruned.cost, ...replay.runs.naive.cost]
      : (replay.heat?.cost.filter((cost) => cost >= 0) ?? []),
  ),
);
export const getRankRange = memoizePerReplay(() =>
  getExtent(replay.labels.filter(({ fire }) => !fire).map(({ rank }) => rank)),
);

/** Whether slots show a corner label. On stones, the row already shows the speed. */
export const hasCornerLabels = () => replay.labelName !== null && replay.layout.kind !== "stones";

/**
 * For each slot at `time`, the best kept arrival and the first fire arrival, or -1. The best has
 * the minimum cost, or the minimum rank if `colorsByLabel` is set.
 * @param {Run} run
 * @param {number} time
 * @param {Lattice} lattice
 */
export function computeSnapshot(run, time, lattice) {
  const [best, fire] = [0, 1].map(() => new Int32Array(lattice.slotCount).fill(-1));
  const { labels } = replay;
  /** @type {(candidate: number, incumbent: number) => boolean} */
  const isBetter = (candidate, incumbent) => {
    const cost = run.cost[candidate] - run.cost[incumbent];
    const rank = labels[run.label[candidate]].rank - labels[run.label[incumbent]].rank;
    return (state.colorsByLabel ? rank || cost : cost || rank) < 0;
  };
  for (let arrival = 0; arrival < time; arrival++) {
    if (run.fate[arrival] === DISCARDED) continue;
    const slot = lattice.getSlot(run.cellIndex[arrival], run.label[arrival]);
    if (labels[run.label[arrival]].fire) {
      if (fire[slot] < 0) fire[slot] = arrival;
    } else if (best[slot] < 0 || isBetter(arrival, best[slot])) {
      best[slot] = arrival;
    }
  }
  return { best, fire };
}

const getBannedStones = memoizePerReplay(
  () => new Set(replay.layout.kind === "stones" ? replay.layout.banned : []),
);

/**
 * @param {number} cellIndex
 * @returns {Pick<Tile, "kind" | "glyph">}
 */
export function getTile(cellIndex) {
  const { layout } = replay;
  if (layout.kind === "grid") return layout.tiles[layout.cells[cellIndex]];
  return { kind: getBannedStones().has(cellIndex) ? "solid" : "open", glyph: "" };
}
