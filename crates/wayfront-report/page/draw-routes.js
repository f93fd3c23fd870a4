// Draws the overlays of a board: routes, endpoints and the selection.
/** @import { PathStyle } from "#page/markers.js" */
/** @import { Path } from "#page/run.js" */
/** @import { Scene } from "#page/scene.js" */
/** @import { CellIndex } from "#page/replay.js" */
/** @import { Point } from "#page/path-layout.js" */
import { getColors } from "#page/colors.js";
import { clamp } from "#page/dom.js";
import { getCellSlots } from "#page/lattice.js";
import {
  MIN_SIZE_FOR_COST,
  drawEndpoint,
  fillArrows,
  strokePath,
  strokeRoute,
} from "#page/markers.js";
import { MAX_LANE_COUNT, layOutPath } from "#page/path-layout.js";
import { getSlotBox } from "#page/scene.js";

/** The minimum route length between two arrows, in pixels. */
const ARROW_GAP = 26;
/** The height of a move's arc on a number line, in slots. */
const ARC_HEIGHT = 0.8;

/**
 * @param {Scene} scene
 * @param {Point} from
 * @param {Point} to
 */
function getArcHeight({ lattice, size }, from, to) {
  return lattice.kind === "line" && from.y === to.y ? size * ARC_HEIGHT : 0;
}

/**
 * Positions arrows at the midpoints of moves, where they cover no cost.
 * @param {Scene} scene
 * @param {Point[]} points
 * @param {number} gap
 */
function layOutArrows(scene, points, gap) {
  // With tiny slots, average the direction over several moves.
  const lookaround = Math.floor(6 / scene.size);
  const arrows = [];
  let distanceSinceArrow = gap / 2;
  for (const [index, to] of points.entries()) {
    if (!to.isConnected) continue;
    const from = points[index - 1];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    distanceSinceArrow += length;
    if (distanceSinceArrow < gap || to.slot === from.slot || length < scene.size * 0.6) continue;
    distanceSinceArrow = 0;
    const [behind, ahead] = [
      points[index - 1 - lookaround] ?? from,
      points[index + lookaround] ?? to,
    ];
    const angle = Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    arrows.push({
      x: (from.x + to.x) / 2,
      y: (from.y + to.y) / 2 - getArcHeight(scene, from, to),
      angle,
    });
  }
  return arrows;
}

/**
 * Draws `path` with its arrows, and returns the position of each of its cells.
 * @param {Scene} scene
 * @param {Path} path
 * @param {PathStyle} style
 */
export function drawPath(scene, path, style) {
  const { context, size, lattice } = scene;
  const isGrid = lattice.kind === "grid";
  const points = layOutPath(scene, path, style);
  const laneCount = points.reduce(
    (maxCount, { visitCount }) => clamp(visitCount, maxCount, MAX_LANE_COUNT),
    2,
  );
  const width = isGrid ? clamp((size * 0.6) / laneCount, 2.5, 30) : clamp(size / 10, 2, 5);

  // In a summary, a line across the wrapped rows would hide them.
  if (isGrid || !lattice.hasBlocks) {
    context.beginPath();
    points.forEach((to, index) => {
      if (!to.isConnected) return context.moveTo(to.x, to.y);
      const from = points[index - 1];
      const height = getArcHeight(scene, from, to);
      if (height === 0) context.lineTo(to.x, to.y);
      else context.quadraticCurveTo((from.x + to.x) / 2, to.y - 2 * height, to.x, to.y);
    });
    strokeRoute(context, style, width);
    const gap = style === "route" && size >= 8 ? ARROW_GAP : 3 * ARROW_GAP;
    fillArrows(context, style, layOutArrows(scene, points, gap), clamp(width * 0.42, 4, 7));
  }
  const hasDots = isGrid ? points.length === 1 : style === "route" || size < MIN_SIZE_FOR_COST;
  if (hasDots) {
    context.beginPath();
    for (const { x, y } of path.clippedEnd === "last" ? points.slice(0, -1) : points) {
      context.moveTo(x, y);
      context.lineTo(x + 0.01, y);
    }
    strokeRoute(context, style, Math.max(4, size * 0.56));
  }
  return points;
}

/**
 * @param {Scene} scene
 * @param {{ starts: CellIndex[], goals: CellIndex[] }} endpoints
 * @param {Set<number>} revisited Slots whose bottom left corner is covered by a second lane.
 */
export function drawEndpoints(scene, { starts, goals }, revisited = new Set()) {
  for (const slot of starts.map((cellIndex) => scene.lattice.getSlot(cellIndex, -1))) {
    drawEndpoint(getSlotBox(scene, slot), "start", revisited.has(slot));
  }
  for (const slot of goals.flatMap((cellIndex) => getCellSlots(scene.lattice, cellIndex))) {
    drawEndpoint(getSlotBox(scene, slot), "goal", revisited.has(slot));
  }
}

/**
 * @param {Scene} scene
 * @param {CellIndex | undefined} cellIndex
 */
export function drawSelection(scene, cellIndex) {
  if (cellIndex === undefined) return;
  const { context, size, lattice } = scene;
  const slots = getCellSlots(lattice, cellIndex);
  const first = getSlotBox(scene, slots[0]);
  const last = getSlotBox(scene, slots[slots.length - 1]);
  context.beginPath();
  context.rect(first.x - 1.5, first.y - 1.5, size + 2, last.y - first.y + size + 2);
  strokePath(context, getColors().background, 5);
  strokePath(context, getColors().foreground, 2.5);
}
