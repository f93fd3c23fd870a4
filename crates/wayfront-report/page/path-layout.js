// Lays out a path on the board. Each visit to the same cell gets its own lane.
/** @import { PathStyle } from "#page/markers.js" */
/** @import { Path } from "#page/run.js" */
/** @import { Scene } from "#page/scene.js" */
import { MIN_SIZE_FOR_COST } from "#page/markers.js";
import { getSlotBox } from "#page/scene.js";

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {number} slot
 * @property {number} visitCount The number of times that the path visits this slot.
 * @property {boolean} isConnected Whether a segment connects it to the previous point.
 */

export const MAX_LANE_COUNT = 4;
/** The offset of a dashed path from the slot's center, as a fraction of the slot size. */
const DASHED_PATH_OFFSET = 0.29;

/**
 * The x and y offsets of a visit from the slot's center, as fractions of the slot size. Lanes lie
 * on a diagonal, which separates both horizontal and vertical segments.
 * @param {PathStyle} style
 * @param {number} visitIndex Zero-based.
 * @param {number} visitCount
 */
function getLaneOffset(style, visitIndex, visitCount) {
  if (style !== "route") {
    // Avoid the costs, and a solid route through the same cells.
    const dashedOffset = visitIndex % 2 === 0 ? DASHED_PATH_OFFSET : -DASHED_PATH_OFFSET;
    return [-dashedOffset, dashedOffset];
  }
  const laneCount = Math.min(visitCount, MAX_LANE_COUNT);
  const offset = (((laneCount - 1) / 2 - (visitIndex % laneCount)) * 0.84) / laneCount;
  return [offset, -offset];
}

/**
 * Clips the segment from `point` to `other` at `inset` from the edge of the slot of `point`.
 * @param {Scene} scene
 * @param {Point} point
 * @param {Point} other
 * @param {number} inset As a fraction of the slot size.
 * @returns {Point}
 */
function clipToSlotEdge(scene, point, other, inset) {
  const box = getSlotBox(scene, point.slot);
  const [x, y] = [box.x, box.y].map((edge) => edge + inset * box.size);
  const size = (1 - 2 * inset) * box.size;
  if (point.slot === other.slot) return { ...point, x: x + size, y: y + size / 2 };
  /** @type {(from: number, to: number, low: number) => number} */
  const getExitFraction = (from, to, low) =>
    from === to ? 1 : ((to > from ? low + size : low) - from) / (to - from);
  const fraction = Math.min(
    getExitFraction(point.x, other.x, x),
    getExitFraction(point.y, other.y, y),
  );
  return {
    ...point,
    x: point.x + fraction * (other.x - point.x),
    y: point.y + fraction * (other.y - point.y),
  };
}

/**
 * @param {Scene} scene
 * @param {Path} path
 * @param {PathStyle} style
 * @returns {Point[]}
 */
export function layOutPath(scene, { cellIndex: cellIndices, label, clippedEnd }, style) {
  const { size, lattice } = scene;
  const slots = cellIndices.map((cellIndex, index) =>
    lattice.getSlot(cellIndex, label[index] ?? -1),
  );
  const clippedIndex = clippedEnd ? { first: 0, last: slots.length - 1 }[clippedEnd] : -1;
  const hasLanes = lattice.kind === "grid" && !lattice.hasBlocks;
  /** @type {Map<number, number>} */
  const counts = new Map();
  const visitIndices = slots.map((slot, index) => {
    if (!hasLanes || index === clippedIndex) return 0;
    const count = counts.get(slot) ?? 0;
    counts.set(slot, count + 1);
    return count;
  });

  const points = slots.map((slot, index) => {
    const visitCount = (index !== clippedIndex && counts.get(slot)) || 1;
    const laneStyle = size < MIN_SIZE_FOR_COST ? "route" : style;
    const [offset, offsetY] = getLaneOffset(laneStyle, visitIndices[index], visitCount);
    // Routes over stones ascend to the right, so their lanes use the other diagonal.
    const offsetX = lattice.kind === "stones" ? -offset : offset;
    const { x, y } = getSlotBox(scene, slot);
    const isConnected =
      index > 0 && !lattice.isTeleport?.(cellIndices[index - 1], cellIndices[index]);
    return {
      x: x + size * (0.5 + offsetX),
      y: y + size * (0.5 + offsetY),
      slot,
      visitCount,
      isConnected,
    };
  });
  if (clippedIndex >= 0 && points.length > 1) {
    const other = points[clippedIndex === 0 ? 1 : clippedIndex - 1];
    // Inset the end of a solid route, so that its cross is clearly inside the slot.
    points[clippedIndex] = clipToSlotEdge(
      scene,
      points[clippedIndex],
      other,
      style === "route" ? 0.14 : 0,
    );
  }
  return points;
}
