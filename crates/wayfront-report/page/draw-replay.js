// Draws a board at the current replay time.
/** @import { Scene } from "#page/scene.js" */
/** @import { Side } from "#page/state.js" */
/** @import { Run } from "#page/replay.js" */
/** @import { Point } from "#page/path-layout.js" */
import { getColors, getGradientColor } from "#page/colors.js";
import { drawEndpoints, drawPath, drawSelection } from "#page/draw-routes.js";
import { formatShortCost } from "#page/language.js";
import { getEndpoints } from "#page/lattice.js";
import {
  MIN_SIZE_FOR_CORNER,
  MIN_SIZE_FOR_COST,
  drawCross,
  drawFlame,
  drawQueuedMarker,
  drawRing,
  drawTile,
  setTextStyle,
} from "#page/markers.js";
import { MAX_LANE_COUNT } from "#page/path-layout.js";
import { DISCARDED, findQueuedArrivals, getRun, traceChain, tracePath } from "#page/run.js";
import { forEachVisibleSlot, getSlotBox } from "#page/scene.js";
import {
  computeSnapshot,
  getCostRange,
  getRankRange,
  getTile,
  hasCornerLabels,
} from "#page/snapshot.js";
import { replay, state } from "#page/state.js";

/** @typedef {ReturnType<typeof computeSnapshot>} Snapshot */

/** The minimum legible font size in pixels. */
const MIN_FONT_SIZE = 8;

/**
 * @param {Scene} scene
 * @param {Run} run
 * @param {Snapshot} snapshot
 */
function drawTiles(scene, run, { best, fire }) {
  /** @param {number} slot */
  const getFillColor = (slot) => {
    if (best[slot] < 0) return fire[slot] < 0 ? undefined : getColors().fire;
    return state.colorsByLabel
      ? getGradientColor(replay.labels[run.label[best[slot]]].rank, getRankRange())
      : getGradientColor(run.cost[best[slot]], getCostRange());
  };
  forEachVisibleSlot(scene, (slot, box) => {
    drawTile(box, getTile(scene.lattice.getCellIndex(slot)).kind, getFillColor(slot));
    if (fire[slot] >= 0) drawFlame(box);
  });
}

/**
 * @param {Scene} scene
 * @param {Run} run
 * @param {Snapshot} snapshot
 * @param {Set<number>} revisited Slots that the route visits more than once, which show one cost
 *   per visit.
 */
function drawCosts(scene, run, { best, fire }, revisited) {
  const { context, size, lattice } = scene;
  if (size < MIN_SIZE_FOR_COST) return;
  const { foreground, background, error } = getColors();
  const showsCorners = size >= MIN_SIZE_FOR_CORNER;

  setTextStyle(context, Math.max(10, size * 0.33), foreground);
  forEachVisibleSlot(scene, (slot, { x, y }) => {
    if (revisited.has(slot)) return;
    const arrival = best[slot] >= 0 ? best[slot] : fire[slot];
    const { kind, glyph } = getTile(lattice.getCellIndex(slot));
    const isOnWall = kind === "wall" || kind === "solid";
    context.fillStyle =
      arrival < 0 ? (isOnWall ? background : foreground) : best[slot] < 0 ? error : foreground;
    const text = arrival < 0 ? glyph : formatShortCost(run.cost[arrival]);
    if (text) context.fillText(text, x + size / 2, y + size * 0.52, size * 0.8);
  });
  if (!showsCorners) return;

  setTextStyle(context, Math.max(9, size * 0.21), foreground);
  forEachVisibleSlot(scene, (slot, { x, y }) => {
    if (best[slot] < 0 && fire[slot] < 0) return;
    const { glyph } = getTile(lattice.getCellIndex(slot));
    context.textAlign = "left";
    if (glyph) context.fillText(glyph, x + size * 0.11, y + size * 0.22, size * 0.3);
    if (!hasCornerLabels() || best[slot] < 0 || revisited.has(slot)) return;
    context.textAlign = "right";
    const { short } = replay.labels[run.label[best[slot]]];
    context.fillText(short, x + size * 0.87, y + size * 0.22, size * (glyph ? 0.45 : 0.75));
  });
}

/**
 * Draws the cost of each visit in its lane, if all of them fit.
 * @param {Scene} scene
 * @param {Point[]} points
 * @param {number[]} costs
 */
function drawVisitCosts({ context, size }, points, costs) {
  points.forEach(({ x, y, visitCount }, index) => {
    const height = Math.min(size * 0.3, (size * 0.8) / visitCount);
    if (visitCount === 1 || visitCount > MAX_LANE_COUNT || height < MIN_FONT_SIZE) return;
    setTextStyle(context, height, getColors().foreground);
    context.fillText(formatShortCost(costs[index]), x, y + 1, size * 0.5);
  });
}

/**
 * The arrival that set the visited flag before the lost one, or -1 if it is an ancestor of the lost
 * one.
 */
export function findLossBlocker() {
  const lost = replay.contrast.loss?.naive ?? -1;
  if (lost < 0) return -1;
  const run = getRun("naive");
  return traceChain(run, lost).includes(run.rival[lost]) ? -1 : run.rival[lost];
}

/**
 * Draws the earlier route on the naive board, and the lost arrival's continuation on the pruned
 * one. Both are clipped at the edge of the lost arrival's slot.
 * @param {Scene} scene
 * @param {Side} side
 */
function drawLoss(scene, side) {
  const { loss } = replay.contrast;
  if (!loss) return;
  if (side === "naive") {
    // On a stone, the earlier arrival has its own slot.
    const clippedEnd = scene.lattice.kind === "stones" ? undefined : "last";
    drawPath(scene, { ...tracePath(getRun(side), findLossBlocker()), clippedEnd }, "rival");
  }
  if (side === "pruned" || loss.pruned < 0) {
    drawPath(scene, { ...loss.onward, clippedEnd: "first" }, "onward");
  }
}

/**
 * The lost arrival, or its match in the pruned run, if `side` is paused at it; otherwise -1.
 * @param {Side} side
 */
export function getVisibleLoss(side) {
  const { loss } = replay.contrast;
  return state.view === "contrast" && loss && state.time[side] === loss[side] + 1 ? loss[side] : -1;
}

/**
 * The arrival to highlight: the selected one, otherwise the latest, or the goal once finished.
 * @param {Side} side
 */
export function getHighlightedArrival(side) {
  if (state.selectedArrival >= 0 && state.selection?.side === side) return state.selectedArrival;
  const run = getRun(side);
  const isFinished = state.time[side] === run.cellIndex.length && getVisibleLoss(side) < 0;
  return isFinished ? run.goal : state.time[side] - 1;
}

/**
 * @param {Scene} scene
 * @param {Side} side
 */
export function drawReplay(scene, side) {
  const run = getRun(side);
  const time = state.time[side];
  const snapshot = computeSnapshot(run, time, scene.lattice);
  /** @param {number} arrival */
  const getArrivalSlot = (arrival) =>
    scene.lattice.getSlot(run.cellIndex[arrival], run.label[arrival]);

  const highlighted = getHighlightedArrival(side);
  const isDiscarded = run.fate[highlighted] === DISCARDED;
  const isLoss = highlighted >= 0 && highlighted === getVisibleLoss(side);
  // The ring, or a lost arrival's cross, replaces the slot's other markers.
  const isMarked = highlighted >= 0 && (highlighted !== run.goal || time < run.cellIndex.length);
  const markedSlot = isMarked ? getArrivalSlot(highlighted) : -1;

  drawTiles(scene, run, snapshot);
  const queuedSlots = new Set(findQueuedArrivals(run, time).map(getArrivalSlot));
  if (!isDiscarded || isLoss) queuedSlots.delete(markedSlot);
  for (const slot of queuedSlots) drawQueuedMarker(getSlotBox(scene, slot));

  const noGoalInRun = highlighted < 0 && side === "pruned" && time === run.cellIndex.length;
  const path = noGoalInRun ? { cellIndex: replay.route, label: [] } : tracePath(run, highlighted);
  const points = drawPath(scene, isDiscarded ? { ...path, clippedEnd: "last" } : path, "route");
  if (isLoss) drawLoss(scene, side);

  const isRinged = isMarked && !isDiscarded;
  if (!isRinged || state.selection?.cellIndex !== run.cellIndex[highlighted]) {
    drawSelection(scene, state.selection?.cellIndex);
  }
  if (isRinged) {
    const { context, size } = scene;
    const { x, y } = points[points.length - 1];
    drawRing({ context, x: x - size / 2, y: y - size / 2, size }, getColors().foreground);
  }

  // The route may reach a cell later than its best arrival. Show the route's own costs along it.
  const chain = traceChain(run, isDiscarded ? run.parent[highlighted] : highlighted);
  for (const arrival of chain) {
    if (!replay.labels[run.label[arrival]].fire) snapshot.best[getArrivalSlot(arrival)] = arrival;
  }
  const chainPoints = points.slice(0, chain.length);
  const revisited = new Set(
    chainPoints.filter(({ visitCount }) => visitCount > 1).map(({ slot }) => slot),
  );
  drawCosts(scene, run, snapshot, revisited);
  drawVisitCosts(
    scene,
    chainPoints,
    chain.map((arrival) => run.cost[arrival]),
  );
  drawEndpoints(scene, getEndpoints(), revisited);
  if (isDiscarded) drawCross(getSlotBox(scene, markedSlot), points.at(-1));
}
