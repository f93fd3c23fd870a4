// The geometry of a board's visible region, and its axes.
/** @import { Lattice } from "#page/lattice.js" */
/** @import { Box, CanvasContext } from "#page/markers.js" */
import { getColors } from "#page/colors.js";
import { localize } from "#page/language.js";
import { MIN_SIZE_FOR_CORNER, setTextStyle } from "#page/markers.js";

/**
 * @typedef {object} Scene
 * @property {CanvasContext} context
 * @property {Lattice} lattice
 * @property {number} size The slot size in pixels.
 * @property {number} left The width of the row axis.
 * @property {number} top The height of the column axis.
 * @property {number} x The position of the first slot after scrolling.
 * @property {number} y
 * @property {number} width
 * @property {number} height
 */

const DIGIT_WIDTH = 7;

/** @param {Lattice} lattice */
export function getGutters(lattice) {
  const digitCount = Math.max(
    lattice.formatRow(0).length,
    lattice.formatRow(lattice.rows - 1).length,
  );
  const titleSize = lattice.kind === "stones" ? 16 : 0;
  return { left: digitCount * DIGIT_WIDTH + 8 + titleSize, top: 18 + titleSize };
}

/**
 * @param {Scene} scene
 * @param {number} slot
 * @returns {Box}
 */
export function getSlotBox({ context, lattice, size, x, y }, slot) {
  const row = Math.floor(slot / lattice.columns);
  const offsetY = Math.round(((row + 1) * lattice.pitch - 1) * size);
  return { context, x: x + (slot % lattice.columns) * size, y: y + offsetY, size };
}

/**
 * The slot at a point of the canvas, or -1.
 * @param {Scene} scene
 * @param {number} pointX
 * @param {number} pointY
 */
export function hitTestSlot({ lattice, size, x, y, left, top }, pointX, pointY) {
  const column = Math.floor((pointX - x) / size);
  const slot = Math.floor((pointY - y) / size / lattice.pitch) * lattice.columns + column;
  return pointX >= left && pointY >= top && column < lattice.columns && slot < lattice.slotCount
    ? slot
    : -1;
}

/** @param {Scene} scene */
export function getVisibleRange({ lattice, size, x, y, left, top, width, height }) {
  const rowHeight = size * lattice.pitch;
  return {
    firstColumn: Math.max(0, Math.floor((left - x) / size)),
    endColumn: Math.min(lattice.columns, Math.ceil((width - x) / size)),
    firstRow: Math.max(0, Math.floor((top - y) / rowHeight)),
    endRow: Math.min(lattice.rows, Math.ceil((height - y) / rowHeight)),
  };
}

/**
 * @param {Scene} scene
 * @param {(slot: number, box: Box) => void} visit
 */
export function forEachVisibleSlot(scene, visit) {
  const { firstColumn, endColumn, firstRow, endRow } = getVisibleRange(scene);
  for (let row = firstRow; row < endRow; row++) {
    const start = row * scene.lattice.columns;
    const end = Math.min(start + endColumn, scene.lattice.slotCount);
    for (let slot = start + firstColumn; slot < end; slot++) visit(slot, getSlotBox(scene, slot));
  }
}

/**
 * The smallest of 1, 2, 5, 10, 20, ... that is at least `min`.
 * @param {number} min
 */
export function getTickStep(min) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, min)));
  return power * ([1, 2, 5].find((step) => step * power >= min) ?? 10);
}

/**
 * Draws the axes. Call it last, as it clears what has scrolled under them.
 * @param {Scene} scene
 */
export function drawAxes(scene) {
  const { context, lattice, size, left, top, width, height } = scene;
  const { firstColumn, endColumn, firstRow, endRow } = getVisibleRange(scene);
  if (scene.x < left) context.clearRect(0, 0, left, height);
  if (scene.y < top) context.clearRect(0, 0, width, top);

  setTextStyle(context, 11, getColors().muted);
  if (lattice.pitch > 1 && size >= MIN_SIZE_FOR_CORNER) {
    // A number line with space between its rows labels every slot.
    setTextStyle(context, Math.max(11, size * 0.2), getColors().muted);
    forEachVisibleSlot(scene, (slot, { x, y }) =>
      context.fillText(String(slot), x + size / 2, y - size * 0.18),
    );
    return;
  }
  const nameWidth = lattice.formatColumn(lattice.columns - 1).length * DIGIT_WIDTH;
  const columnStep = getTickStep((nameWidth + 8) / size);
  for (let column = firstColumn; column < endColumn; column++) {
    const x = getSlotBox(scene, column).x + size / 2;
    if (column % columnStep === 0 && x >= left && x + nameWidth / 2 <= width) {
      context.fillText(lattice.formatColumn(column), x, top - 8);
    }
  }
  context.textAlign = "right";
  const rowStep = getTickStep(14 / size);
  for (let row = firstRow; row < endRow; row++) {
    const y = getSlotBox(scene, row * lattice.columns).y + size / 2;
    if (row % rowStep === 0 && y >= top) context.fillText(lattice.formatRow(row), left - 6, y);
  }

  if (lattice.kind !== "stones") return;
  setTextStyle(context, 12, getColors().foreground);
  context.fillText(localize("page-stone-axis"), (left + width) / 2, 8);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText(localize("page-speed-axis"), -(top + height) / 2, 8);
  context.restore();
}
