// Map edits: brush strokes and resizing.
/** @import { PaletteTile } from "../messages.js" */
import { localize } from "#page/language.js";
import { createMessage } from "../language.js";
import { RULE_MESSAGE_IDS } from "./names.js";
import { applyEdit, formatMap } from "./project.js";
import { getBrushId, getDefinedTiles, updateView, view } from "./view.js";

/** The drawing, or null if painting on it would lose a rule of the imported file. */
export function getEditableDrawing() {
  const { drawing } = view;
  if (!drawing?.inexact) return drawing;
  const cell = drawing.inexact.join(",");
  updateView({ notice: () => createMessage("error", localize("playground-inexact", { cell })) });
  return null;
}

/** @param {PaletteTile} tile */
function countCells({ name }) {
  return (view.drawing?.map ?? "").split(name).length - 1;
}

/**
 * The tile that erasing paints: plain floor, or the most common open tile if the level has none.
 */
export function getFloorTile() {
  const plainFloor = view.palette.tiles.find(({ mechanic }) => mechanic === "floor");
  if (plainFloor?.rules === null) return plainFloor;
  const openTiles = [...getDefinedTiles().values()].filter(
    ({ kind, start, goal }) => kind !== "solid" && !start && !goal,
  );
  const counts = openTiles.map(countCells);
  return openTiles[counts.indexOf(Math.max(...counts))] ?? plainFloor;
}

export function getSelectedTile() {
  return view.palette.tiles.find((tile) => getBrushId(tile) === view.brush);
}

/**
 * The rules including `tile`, or null if it cannot be painted.
 * @param {PaletteTile | undefined} tile
 */
function getRulesWithTile(tile) {
  const drawing = getEditableDrawing();
  if (!drawing || !tile) return null;
  if (tile.rules === null) return drawing.rules;
  if (!view.hasInvalidRules) return tile.rules;
  updateView({ notice: () => createMessage("error", localize("playground-fix-rules-first")) });
  return null;
}

/**
 * Begins a stroke, which is one undo step, and returns the function that paints its cells.
 * @param {PaletteTile | undefined} tile
 * @param {boolean} addsEndpoint Whether to add a start or goal, instead of moving the only one.
 * @returns {(cellIndices: number[]) => void}
 */
export function beginStroke(tile, addsEndpoint = false) {
  const rules = getRulesWithTile(tile);
  if (!tile || rules === null) return () => {};
  const [undoGroup, previousRules, columns] = [{}, view.palette.rules, view.cells[0].length];
  const floorTile = (tile.start || tile.goal) && !addsEndpoint ? getFloorTile() : undefined;
  const movesEndpoint = floorTile?.rules === null && countCells(tile) <= 1;
  const removeEndpoint = (/** @type {string} */ name) =>
    movesEndpoint && name === tile.name ? floorTile.name : name;
  const initialCells = view.cells.map((row) => row.map(removeEndpoint));

  return (cellIndices) => {
    // Dragging an endpoint leaves the cells that it crosses unchanged.
    const cells = movesEndpoint ? initialCells.map((row) => [...row]) : initialCells;
    for (const cellIndex of movesEndpoint ? cellIndices.slice(-1) : cellIndices) {
      cells[Math.floor(cellIndex / columns)][cellIndex % columns] = tile.name;
    }
    applyEdit({ map: formatMap(cells), rules }, undoGroup);
    const [rule] =
      view.palette.rules.find(([, isOn], index) => isOn && !previousRules[index]?.[1]) ?? [];
    if (!rule) return;
    const createNotice = () =>
      createMessage(
        "note",
        localize("playground-rule-enabled", { rule: localize(RULE_MESSAGE_IDS[rule]) }),
      );
    updateView({ notice: createNotice });
  };
}

/**
 * @param {number} rows
 * @param {number} columns
 */
export function resizeMap(rows, columns) {
  const floorTile = getFloorTile();
  const rules = getRulesWithTile(floorTile);
  if (!floorTile || rules === null) return;
  const cells = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => view.cells[row]?.[column] ?? floorTile.name),
  );
  applyEdit({ map: formatMap(cells), rules });
}
