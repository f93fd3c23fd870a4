// Maps the cell indices of every board layout to a lattice: rows and columns of square slots.
/** @import { Grid, HeatMap, CellIndex, Replay } from "#page/replay.js" */
import { clamp } from "#page/dom.js";
import { getExtent } from "#page/run.js";
import { replay } from "#page/state.js";

/**
 * @typedef {object} Lattice
 * @property {Replay["layout"]["kind"]} kind
 * @property {boolean} hasBlocks Whether a slot aggregates a block of cells, as in a summary.
 * @property {number} columns
 * @property {number} rows
 * @property {number} slotCount The number of slots in use, in row-major order.
 * @property {number} pitch The row height in slots. Values above 1 leave space for arcs.
 * @property {number} minSlotSize The minimum slot size in pixels. A board that does not fit scrolls.
 * @property {(cellIndex: CellIndex, label: number) => number} getSlot
 * @property {(slot: number) => CellIndex} getCellIndex The first cell of the slot's block.
 * @property {(column: number) => string} formatColumn
 * @property {(row: number) => string} formatRow
 * @property {(from: CellIndex, to: CellIndex) => boolean} [isTeleport] Whether `to` is a portal exit that is
 *   not adjacent to `from`.
 */

export const MAX_SLOT_SIZE = 84;
const ROW_LENGTHS = [5, 10, 20, 50, 100, 200, 500, 1000];

/** @returns {[rows: number, columns: number]} The number of cells that a slot spans. */
export function getBlockSize() {
  return replay.heat?.block ?? [1, 1];
}

/**
 * @param {Pick<Grid, "rows" | "columns" | "exits">} grid
 * @param {HeatMap | null} heatMap
 * @returns {Lattice}
 */
export function createGridLattice(grid, heatMap) {
  const { rows, columns } = heatMap ?? grid;
  const [blockHeight, blockWidth] = heatMap?.block ?? [1, 1];
  const exits = new Set(grid.exits);
  return {
    kind: "grid",
    hasBlocks: heatMap !== null,
    columns,
    rows,
    slotCount: rows * columns,
    pitch: 1,
    minSlotSize: 1,
    getSlot: (cellIndex) =>
      Math.floor(cellIndex / grid.columns / blockHeight) * columns +
      Math.floor((cellIndex % grid.columns) / blockWidth),
    getCellIndex: (slot) =>
      Math.floor(slot / columns) * blockHeight * grid.columns + (slot % columns) * blockWidth,
    formatColumn: (column) => String(column * blockWidth),
    formatRow: (row) => String(row * blockHeight),
    isTeleport(from, to) {
      const rowOffset = Math.floor(to / grid.columns) - Math.floor(from / grid.columns);
      const columnOffset = (to % grid.columns) - (from % grid.columns);
      return exits.has(to) && Math.max(Math.abs(rowOffset), Math.abs(columnOffset)) > 1;
    },
  };
}

/**
 * @param {number} count
 * @returns {Lattice}
 */
function createStonesLattice(count) {
  const [, maxSpeed] = getExtent(replay.labels.map(({ speed }) => speed));
  return {
    kind: "stones",
    hasBlocks: false,
    columns: count,
    rows: maxSpeed + 1,
    slotCount: count * (maxSpeed + 1),
    pitch: 1,
    minSlotSize: 14,
    getSlot: (cellIndex, label) =>
      (maxSpeed - (replay.labels[label]?.speed ?? 0)) * count + cellIndex - 1,
    getCellIndex: (slot) => (slot % count) + 1,
    formatColumn: (column) => String(column + 1),
    formatRow: (row) => String(maxSpeed - row),
  };
}

/**
 * Wraps a number line into rows, choosing the row length that maximizes the slot size.
 * @param {number} slotCount
 * @param {number} width
 * @param {number} height
 * @returns {Lattice}
 */
function createLineLattice(slotCount, width, height) {
  const [, blockWidth] = getBlockSize();
  const pitch = replay.heat || slotCount > 400 ? 1 : 1.5;
  /** @param {number} columns */
  const getSlotSize = (columns) =>
    Math.min(width / columns, height / pitch / Math.ceil(slotCount / columns), MAX_SLOT_SIZE * 0.7);
  const lengths = [...ROW_LENGTHS.filter((length) => length < slotCount), slotCount];
  const columns = lengths.reduce((best, next) =>
    getSlotSize(next) >= getSlotSize(best) ? next : best,
  );
  const rows = Math.ceil(slotCount / columns);
  return {
    kind: "line",
    hasBlocks: replay.heat !== null,
    columns,
    rows,
    slotCount,
    pitch,
    minSlotSize: 2,
    getSlot: (cellIndex) => clamp(Math.floor(cellIndex / blockWidth), 0, slotCount - 1),
    getCellIndex: (slot) => slot * blockWidth,
    formatColumn: (column) => `${rows > 1 ? "+" : ""}${column * blockWidth}`,
    formatRow: (row) => (rows > 1 ? String(row * columns * blockWidth) : ""),
  };
}

/**
 * @param {number} width
 * @param {number} height
 */
export function createLattice(width, height) {
  const { layout, heat: heatMap } = replay;
  if (layout.kind === "grid") return createGridLattice(layout, heatMap);
  if (heatMap) return createLineLattice(heatMap.columns, width, height);
  if (layout.kind === "stones") return createStonesLattice(layout.count);
  return createLineLattice(layout.last + 1, width, height);
}

/** @returns {{ starts: CellIndex[], goals: CellIndex[] }} */
export function getEndpoints() {
  const { layout } = replay;
  if (layout.kind === "grid") return layout;
  if (layout.kind === "stones") return { starts: [1], goals: [layout.count] };
  return { starts: [layout.start], goals: [layout.goal] };
}

/**
 * All slots of `cellIndex`. A stone has one per speed.
 * @param {Lattice} lattice
 * @param {CellIndex} cellIndex
 */
export function getCellSlots(lattice, cellIndex) {
  if (lattice.kind !== "stones") return [lattice.getSlot(cellIndex, -1)];
  return Array.from({ length: lattice.rows }, (_, row) => row * lattice.columns + cellIndex - 1);
}
