// Seeks the replay to the point that a lesson step illustrates.
/** @import { Run } from "#page/replay.js" */
/** @import { LessonStep } from "./lessons.js" */
import { seekToLoss } from "#page/contrast.js";
import { seek } from "#page/playback.js";
import { DISCARDED } from "#page/run.js";
import { replay, state, update } from "#page/state.js";

/**
 * The cell where the naive rule fails, or else one that a second route reaches.
 * @param {Run} run
 */
function findContestedCell({ cellIndex: cellIndices, fate, rival, parent }) {
  /** @param {number} arrival */
  const isSecondRoute = (arrival) =>
    fate[arrival] === DISCARDED && rival[arrival] !== parent[parent[arrival]];
  return (
    replay.contrast.loss?.cellIndex ?? cellIndices.find((_, arrival) => isSecondRoute(arrival))
  );
}

/** @param {LessonStep["stopPoint"]} stopPoint */
export function seekToStopPoint(stopPoint) {
  if (!replay.runs) return;
  const { layers, cellIndex: cellIndices } = replay.runs.pruned;
  if (stopPoint === "loss" && state.view === "contrast") return seekToLoss();
  seek(stopPoint === "middle" ? (layers[layers.length >> 1]?.end ?? 0) : cellIndices.length);
  const contestedCell = stopPoint === "later" ? findContestedCell(replay.runs.pruned) : undefined;
  update({
    selection: contestedCell === undefined ? null : { side: "pruned", cellIndex: contestedCell },
  });
}
