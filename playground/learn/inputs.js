// Serializers for the problems whose input can be edited on the board.
/** @import { CellIndex, Replay } from "#page/replay.js" */

/**
 * @typedef {object} EditableInput
 * @property {string} problem
 * @property {number} rows 1 for stones.
 * @property {number} columns
 * @property {Set<CellIndex>} blocked Walls, or banned stones.
 * @property {number | null} k
 */

/**
 * @param {EditableInput} editableInput
 * @param {string} digits The digit of an open cell, then that of a wall.
 */
function formatGrid({ rows, columns, blocked }, digits = "01", separator = "") {
  /** @param {number} row */
  const formatRow = (row) =>
    Array.from({ length: columns }, (_, column) => digits[+blocked.has(row * columns + column)]);
  return Array.from({ length: rows }, (_, row) => formatRow(row).join(separator));
}

/** @type {(editableInput: EditableInput) => string[]} */
const formatWallsInput = (editableInput) => [
  `${editableInput.rows} ${editableInput.columns} ${editableInput.k}`,
  ...formatGrid(editableInput),
];

/** @type {Record<string, (editableInput: EditableInput) => (string | number)[]>} */
const SERIALIZERS = {
  maze: (editableInput) => [
    `${editableInput.rows} ${editableInput.columns}`,
    ...formatGrid(editableInput, "10"),
  ],
  walls: formatWallsInput,
  "night-walls": formatWallsInput,
  "one-wall": (editableInput) => [
    `${editableInput.rows} ${editableInput.columns}`,
    ...formatGrid(editableInput),
  ],
  "fewest-walls": (editableInput) => [
    `${editableInput.columns} ${editableInput.rows}`,
    ...formatGrid(editableInput),
  ],
  horse: (editableInput) => [
    `${editableInput.k}`,
    `${editableInput.columns} ${editableInput.rows}`,
    ...formatGrid(editableInput, "01", " "),
  ],
  jump: ({ columns, blocked }) => [
    `${columns} ${blocked.size}`,
    ...[...blocked].sort((a, b) => a - b),
  ],
};

/** @param {EditableInput} editableInput */
export function serializeInput(editableInput) {
  return `${SERIALIZERS[editableInput.problem](editableInput).join("\n")}\n`;
}

/**
 * @param {Replay} replay
 * @param {number | null} k
 * @returns {EditableInput | null} Null if it cannot be edited on the board.
 */
export function toEditableInput({ problem, layout, heat: heatMap }, k) {
  if (heatMap || !(problem in SERIALIZERS) || layout.kind === "line") return null;
  if (layout.kind === "stones") {
    return { problem, rows: 1, columns: layout.count, blocked: new Set(layout.banned), k };
  }
  const { rows, columns, tiles, cells } = layout;
  const walls = [...cells.keys()].filter((cellIndex) => tiles[cells[cellIndex]].kind !== "open");
  return { problem, rows, columns, blocked: new Set(walls), k };
}
