// Queries on a recorded run of a search.
/** @import { Run, CellIndex } from "#page/replay.js" */
/** @import { Side } from "#page/state.js" */
import { replay } from "#page/state.js";

/**
 * @typedef {object} Path
 * @property {CellIndex[]} cellIndex
 * @property {number[]} label
 * @property {"first" | "last"} [clippedEnd] The end that is clipped at the edge of its slot.
 */

export const DISCARDED = 0;
export const SUPERSEDED = 2;

/** @param {Side} side */
export function getRun(side) {
  if (!replay.runs) throw new Error("a summary has no recorded runs");
  return replay.runs[side];
}

/**
 * @param {Run} run
 * @param {number} arrival
 */
export function getFateName(run, arrival) {
  return run.fate[arrival] === DISCARDED ? "discarded" : "kept";
}

/**
 * @param {Run} run
 * @param {CellIndex} cellIndex
 */
export function findArrivals(run, cellIndex) {
  const arrivals = [];
  for (
    let index = run.cellIndex.indexOf(cellIndex);
    index >= 0;
    index = run.cellIndex.indexOf(cellIndex, index + 1)
  ) {
    arrivals.push(index);
  }
  return arrivals;
}

/**
 * The ancestors of `arrival` and itself, start first. Empty for -1.
 * @param {Run} run
 * @param {number} arrival
 */
export function traceChain(run, arrival) {
  const chain = [];
  for (let index = arrival; index >= 0; index = run.parent[index]) chain.push(index);
  return chain.reverse();
}

/**
 * @param {Run} run
 * @param {number} arrival
 * @returns {Path}
 */
export function tracePath(run, arrival) {
  const chain = traceChain(run, arrival);
  return {
    cellIndex: chain.map((index) => run.cellIndex[index]),
    label: chain.map((index) => run.label[index]),
  };
}

/**
 * The arrivals in the queue at `time`, oldest first.
 * @param {Run} run
 * @param {number} time
 */
export function findQueuedArrivals(run, time) {
  // At the end time, also count the dequeues that follow the last arrival.
  const now = time === run.cellIndex.length ? Infinity : time;
  const queued = [];
  for (let arrival = 0; arrival < time; arrival++) {
    const dequeueTime = run.dequeueTime[arrival];
    if (run.fate[arrival] !== DISCARDED && (dequeueTime < 0 || dequeueTime >= now)) {
      queued.push(arrival);
    }
  }
  return queued;
}

/**
 * The queue at `time`, in dequeue order.
 * @param {Run} run
 * @param {number} time
 */
export function getOrderedQueue(run, time) {
  /** @param {number} arrival */
  const getDequeueOrder = (arrival) =>
    run.dequeueOrder[arrival] < 0 ? run.dequeueOrder.length : run.dequeueOrder[arrival];
  return findQueuedArrivals(run, time).sort(
    (a, b) => getDequeueOrder(a) - getDequeueOrder(b) || run.cost[a] - run.cost[b],
  );
}

/**
 * For each naive arrival, the time of the pruned run at which to show it: that of the same move in
 * the pruned run, or otherwise the start of its layer.
 * @param {{ pruned: Run, naive: Run }} runs
 */
export function scheduleNaiveRun({ pruned, naive }) {
  /** @type {(run: Run, index: number) => string} */
  const getMoveKey = (run, index) =>
    `${run.cellIndex[run.parent[index]]} ${run.cellIndex[index]} ${run.cost[index]}`;
  /** @type {Map<string, number>} */
  const arrivalsByMove = new Map();
  for (let index = pruned.cellIndex.length - 1; index >= 0; index--) {
    arrivalsByMove.set(getMoveKey(pruned, index), index);
  }
  const names = replay.texts.en;
  const layerStarts = new Map(
    pruned.layers.map(({ name }, layerIndex) => [
      names[name],
      pruned.layers[layerIndex - 1]?.end ?? 0,
    ]),
  );

  /** @type {number[]} */
  const dueTimes = [];
  for (const { end, name } of naive.layers) {
    while (dueTimes.length < end) {
      const prunedTime =
        arrivalsByMove.get(getMoveKey(naive, dueTimes.length)) ?? layerStarts.get(names[name]) ?? 0;
      dueTimes.push(Math.max(dueTimes.at(-1) ?? 0, prunedTime + 1));
    }
  }
  return dueTimes;
}

/**
 * The minimum and maximum of `numbers`, or [0, 0] if it is empty.
 * @param {number[]} numbers
 * @returns {[number, number]}
 */
export function getExtent(numbers) {
  if (numbers.length === 0) return [0, 0];
  return [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
}
