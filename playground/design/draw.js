// Draws the level at a step of a route.
/** @import { Box, PathStyle } from "#page/markers.js" */
/** @import { Scene } from "#page/scene.js" */
/** @import { Cell, PaletteTile, Route } from "../messages.js" */
import { getColors } from "#page/colors.js";
import { drawPath, drawSelection } from "#page/draw-routes.js";
import { createGridLattice } from "#page/lattice.js";
import {
  MIN_SIZE_FOR_CORNER,
  MIN_SIZE_FOR_COST,
  drawCross,
  drawEndpoint,
  drawRing,
  drawTile,
  fillBox,
  getTileColor,
  setTextStyle,
} from "#page/markers.js";
import { forEachVisibleSlot, getSlotBox, getVisibleRange } from "#page/scene.js";
import { getDefinedTiles, getSelectedRoute, view } from "./view.js";

/** @typedef {Pick<PaletteTile, "name" | "kind"> & Partial<PaletteTile>} TileAppearance */

/** The minimum slot size in pixels at which tiles are drawn individually. */
const MIN_SIZE_FOR_TILE = 4;

/** @param {Cell} cell */
export function toCellIndex([row, column]) {
  return row * view.cells[0].length + column;
}

/**
 * Draws a tile's character and endpoint icon, which go above any route.
 * @param {Box} box
 * @param {TileAppearance} appearance
 */
export function drawGlyph(box, { name, kind, start, goal }) {
  const { context, x, y, size } = box;
  if (start) drawEndpoint(box, "start");
  if (goal) drawEndpoint(box, "goal");
  const isPlain = kind === "solid" || kind === "ice" || name === "." || name === "";
  if (isPlain || size < MIN_SIZE_FOR_COST - 5 || ((start || goal) && size < MIN_SIZE_FOR_CORNER)) {
    return;
  }
  setTextStyle(context, Math.max(10, size * 0.42), getColors().foreground);
  context.fillText(name, x + size / 2, y + size * 0.52, size * 0.8);
}

/**
 * The appearance of the cells that the first `stepCount` steps of `route` change.
 * @param {Route} route
 * @param {number} stepCount
 * @param {(cellIndex: number) => TileAppearance} getAppearance
 */
function getChangedTiles(route, stepCount, getAppearance) {
  /** @type {Map<number, TileAppearance>} */
  const appearances = new Map();
  /** @type {Map<number, TileAppearance>} The tile under each box. */
  const tilesUnderBoxes = new Map();
  for (const { step, cell, to, action } of route.events) {
    if (step > stepCount) break;
    const cellIndex = toCellIndex(cell);
    const { goal, target } = getAppearance(cellIndex);
    if (action === "takes" || action === "opens") {
      appearances.set(cellIndex, { name: "", kind: "open", goal });
    }
    if (action === "collapses") appearances.set(cellIndex, { name: "", kind: "solid" });
    if (action === "pushes" && to) {
      const destination = toCellIndex(to);
      appearances.set(
        cellIndex,
        tilesUnderBoxes.get(cellIndex) ?? { name: "", kind: target ? "target" : "open", goal },
      );
      tilesUnderBoxes.set(
        destination,
        tilesUnderBoxes.get(destination) ??
          appearances.get(destination) ??
          getAppearance(destination),
      );
      appearances.set(destination, { name: "$", kind: "box" });
    }
  }
  return appearances;
}

/**
 * The earliest step from which `path`, up to `lastStep`, visits no cell more than twice.
 * @param {Cell[]} path
 * @param {number} lastStep
 */
function findFirstVisibleStep(path, lastStep) {
  /** @type {Map<number, number>} */
  const visitCounts = new Map();
  /** @param {Cell} cell */
  const isThirdVisit = (cell) => {
    const count = (visitCounts.get(toCellIndex(cell)) ?? 0) + 1;
    visitCounts.set(toCellIndex(cell), count);
    return count > 2;
  };
  return path.slice(0, lastStep + 1).findLastIndex(isThirdVisit) + 1;
}

/**
 * Draws the first `stepCount` steps of a route, with a gap between each portal and its exit.
 * @param {Scene} scene
 * @param {Route} route
 * @param {number} stepCount
 * @param {PathStyle} style
 */
function drawRoute(scene, { path, events }, stepCount, style) {
  const teleports = events.filter(({ action }) => action === "teleports");
  const portals = new Map(teleports.map(({ step, cell }) => [step, [cell]]));
  const first = view.step === null ? 0 : findFirstVisibleStep(path, stepCount);
  const cells = path
    .slice(first, stepCount + 1)
    .flatMap((cell, index) => [...(index > 0 ? (portals.get(first + index) ?? []) : []), cell]);
  const exits = teleports.map(({ step }) => toCellIndex(path[step]));
  const lattice = createGridLattice({ ...scene.lattice, exits }, null);
  drawPath({ ...scene, lattice }, { cellIndex: cells.map(toCellIndex), label: [] }, style);
}

/**
 * Fills each horizontal run of one color with one rectangle, for maps too large to draw by cell.
 * @param {Scene} scene
 * @param {(cellIndex: number) => string} getColor
 */
function drawColorRuns(scene, getColor) {
  const { context, size, lattice } = scene;
  const { firstColumn, endColumn, firstRow, endRow } = getVisibleRange(scene);
  for (let row = firstRow; row < endRow; row++) {
    const end = row * lattice.columns + endColumn;
    for (let cellIndex = row * lattice.columns + firstColumn; cellIndex < end;) {
      const [first, color, { x, y }] = [
        cellIndex,
        getColor(cellIndex),
        getSlotBox(scene, cellIndex),
      ];
      while (cellIndex < end && getColor(cellIndex) === color) cellIndex++;
      context.fillStyle = color;
      context.fillRect(x, y, (cellIndex - first) * size, size);
    }
  }
}

/**
 * Draws the starts and goals without iterating over every visible slot.
 * @param {Scene} scene
 */
function drawEndpoints(scene) {
  for (const { name, start } of [...getDefinedTiles().values()].filter(
    (tile) => tile.start || tile.goal,
  )) {
    for (const [row, names] of view.cells.entries()) {
      for (let index = names.indexOf(name); index >= 0; index = names.indexOf(name, index + 1)) {
        drawEndpoint(getSlotBox(scene, toCellIndex([row, index])), start ? "start" : "goal");
      }
    }
  }
}

/** @param {Scene} scene */
export function drawLevel(scene) {
  const { cells, audit, step, cursor } = view;
  if (cells.length === 0) return;
  const [tiles, columns, route] = [getDefinedTiles(), cells[0].length, getSelectedRoute()];
  /** @type {(cellIndex: number) => TileAppearance} */
  const getInitialAppearance = (cellIndex) => {
    const name = cells[Math.floor(cellIndex / columns)][cellIndex % columns];
    return tiles.get(name) ?? { name, kind: "open" };
  };
  const changed =
    route && step !== null ? getChangedTiles(route, step, getInitialAppearance) : undefined;
  /** @param {number} cellIndex */
  const getAppearance = (cellIndex) => changed?.get(cellIndex) ?? getInitialAppearance(cellIndex);

  const reachedColor = getColors().gradient[8];
  /** @param {number} cellIndex */
  const getFillColor = (cellIndex) =>
    audit?.reached?.[cellIndex] === "1" ? reachedColor : undefined;
  const isTiny = scene.size < MIN_SIZE_FOR_TILE;
  if (isTiny) {
    drawColorRuns(
      scene,
      (cellIndex) => getFillColor(cellIndex) ?? getTileColor(getAppearance(cellIndex).kind),
    );
  } else {
    forEachVisibleSlot(scene, (cellIndex, box) =>
      drawTile(box, getAppearance(cellIndex).kind, getFillColor(cellIndex)),
    );
  }
  for (const cell of audit?.report.diagnosis?.barriers ?? []) {
    fillBox(getSlotBox(scene, toCellIndex(cell)), getColors().fire, 0.12);
  }
  const stepCount = step ?? (route?.path.length ?? 0) - 1;
  const best = audit?.routes.find(({ kind }) => kind === "best");
  // The best route stays visible beside a route that shows a defect.
  if (best && best !== route && step === null) drawRoute(scene, best, Infinity, "rival");
  if (route) {
    drawRoute(
      scene,
      route,
      stepCount,
      route.kind === "remedy" && step === null ? "onward" : "route",
    );
  }
  if (isTiny) drawEndpoints(scene);
  else forEachVisibleSlot(scene, (cellIndex, box) => drawGlyph(box, getAppearance(cellIndex)));
  if (route) {
    const box = getSlotBox(scene, toCellIndex(route.path[stepCount]));
    const showsDefect = route.kind === "softlock" || route.kind === "besides";
    const isStuck = showsDefect && stepCount === route.path.length - 1;
    if (isStuck || step !== null) {
      drawRing(box, isStuck ? getColors().error : getColors().foreground);
    }
    if (isStuck) drawCross(box);
  }
  drawSelection(scene, cursor ?? undefined);
}
