// The editor's board: sizing, and painting by pointer and keyboard.
import { clamp, queryElement, queryElementAs } from "#page/dom.js";
import { localize } from "#page/language.js";
import { MAX_SLOT_SIZE, createGridLattice } from "#page/lattice.js";
import { state, watch } from "#page/state.js";
import { Viewport, ZOOM_STEP } from "#page/viewport.js";
import { addStrokeListener } from "../strokes.js";
import { beginStroke, getFloorTile, getSelectedTile, resizeMap } from "./brush.js";
import { drawLevel, toCellIndex } from "./draw.js";
import { MAX_SIDE_LENGTH } from "./project.js";
import { getDefinedTiles, getSelectedRoute, updateView, view, watchView } from "./view.js";

const RIGHT_BUTTON = 2;
/** @type {Record<string, number[]>} */
const ARROW_OFFSETS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const board = new Viewport("#editor", drawLevel);
const sizeFields = ["#rows", "#columns"].map((id) => queryElementAs(id, HTMLInputElement));
const getMapSize = () => [view.cells.length, view.cells[0]?.length ?? 0];

export function fitBoard() {
  const [rows, columns] = getMapSize();
  board.frame.hidden = rows === 0;
  sizeFields.forEach((field, index) => (field.value = String(getMapSize()[index])));
  if (rows === 0) return;
  const lattice = { ...createGridLattice({ rows, columns, exits: [] }, null), minSlotSize: 1 };
  const availableHeight = innerHeight - (board.frame.getBoundingClientRect().top + scrollY) - 120;
  const isNarrow = matchMedia("(max-width: 56rem)").matches;
  board.fit(lattice, isNarrow ? innerHeight * 0.5 : Math.max(280, availableHeight), view.zoom);
  queryElement("#editor-zoom-out").ariaDisabled = String(view.zoom === 1);
  queryElement("#editor-zoom-in").ariaDisabled = String(board.size >= MAX_SLOT_SIZE);
}

/** @param {number | null} cellIndex */
function renderCellInfo(cellIndex) {
  const columns = getMapSize()[1];
  const [row, column] = [Math.floor((cellIndex ?? 0) / columns), (cellIndex ?? 0) % columns];
  const name = cellIndex === null ? undefined : view.cells[row]?.[column];
  const tile = name && (getDefinedTiles().get(name)?.text[state.language] ?? name);
  queryElement("#cursor").textContent = tile
    ? `${row},${column} · ${tile}`
    : localize("playground-paint-hint");
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [rows, columns] = getMapSize();
  let cellIndex = view.cursor ?? 0;
  const [rowOffset, columnOffset] = ARROW_OFFSETS[event.key] ?? [];
  if (rowOffset !== undefined) {
    const row = clamp(Math.floor(cellIndex / columns) + rowOffset, 0, rows - 1);
    cellIndex = row * columns + clamp((cellIndex % columns) + columnOffset, 0, columns - 1);
    updateView({ cursor: cellIndex });
    board.scrollToSlot(cellIndex);
  }
  const isPaintKey = event.key === " " || event.key === "Enter";
  if (isPaintKey || (rowOffset !== undefined && event.shiftKey)) {
    beginStroke(getSelectedTile(), isPaintKey && event.shiftKey)([cellIndex]);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    beginStroke(getFloorTile())([cellIndex]);
  } else if (rowOffset === undefined) return;
  event.preventDefault();
}

export function initBoard() {
  addStrokeListener(board, (_, { button, shiftKey }) => {
    if (view.isScrolling) return null;
    return beginStroke(button === RIGHT_BUTTON ? getFloorTile() : getSelectedTile(), shiftKey);
  });
  const { canvas } = board;
  canvas.addEventListener("keydown", handleKeyDown);
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) updateView({ cursor: view.cursor ?? 0 });
  });
  canvas.addEventListener(
    "pointerdown",
    () => view.cursor !== null && updateView({ cursor: null }),
  );
  canvas.addEventListener("pointermove", (event) => {
    const slot = board.getSlotAtPointer(event);
    renderCellInfo(slot < 0 ? view.cursor : slot);
  });
  canvas.addEventListener("pointerleave", () => renderCellInfo(view.cursor));

  for (const field of sizeFields) {
    field.addEventListener("change", () => {
      const [rows, columns] = sizeFields.map(({ valueAsNumber }) => valueAsNumber);
      const isValid = [rows, columns].every(
        (length) => Number.isInteger(length) && length >= 1 && length <= MAX_SIDE_LENGTH,
      );
      if (isValid) resizeMap(rows, columns);
      else field.reportValidity();
    });
  }
  queryElement("#scroll").addEventListener("click", () =>
    updateView({ isScrolling: !view.isScrolling }),
  );
  queryElement("#editor-zoom-out").addEventListener("click", () =>
    updateView({ zoom: Math.max(1, view.zoom / ZOOM_STEP) }),
  );
  queryElement("#editor-zoom-in").addEventListener("click", () => {
    if (board.size < MAX_SLOT_SIZE) updateView({ zoom: view.zoom * ZOOM_STEP });
  });

  addEventListener("resize", fitBoard);
  // A change of size also resets the zoom.
  watchView(["zoom"], fitBoard);
  watchView(["cells", "audit", "routeIndex", "step", "cursor"], () => board.redraw());
  watchView(["cells", "cursor"], () => renderCellInfo(view.cursor));
  watchView(["step"], () => {
    const cell = view.step === null ? undefined : getSelectedRoute()?.path[view.step];
    if (cell) board.scrollToSlot(toCellIndex(cell));
  });
  watchView(["isScrolling"], () => {
    queryElement("#scroll").ariaPressed = String(view.isScrolling);
    queryElement("#design").classList.toggle("painting", !view.isScrolling);
  });
  watch(["isDark", "language"], () => {
    board.redraw();
    renderCellInfo(view.cursor);
  });
}
