// Editing a problem's input on the replay's boards.
/** @import { CellIndex } from "#page/replay.js" */
/** @import { EditableInput } from "./inputs.js" */
import { BOARDS } from "#page/board.js";
import { queryElement, queryElementAs } from "#page/dom.js";
import { getKeyName } from "#page/keyboard.js";
import { localize } from "#page/language.js";
import { getEndpoints } from "#page/lattice.js";
import { state, watch } from "#page/state.js";
import { addStrokeListener } from "../strokes.js";

/** The slider's maximum, unless the input has a larger K. */
const DEFAULT_MAX_K = 10;

const slider = queryElementAs("#k", HTMLInputElement);
/** @type {EditableInput | null} */
let editableInput = null;
let isEditing = true;

function renderTools() {
  queryElement("#learn-tools").hidden = !editableInput;
  queryElement("#learn-edit").textContent = localize(
    editableInput?.problem === "jump" ? "playground-ban-stones" : "playground-draw-walls",
  );
  queryElement("#learn-edit").ariaPressed = String(isEditing);
  queryElement("#learn-inspect").ariaPressed = String(!isEditing);
  queryElement("#learn").classList.toggle("painting", isEditing && editableInput !== null);
  const k = editableInput?.k ?? null;
  queryElement("#budget").hidden = k === null;
  slider.max = String(Math.max(DEFAULT_MAX_K, k ?? 0));
  slider.value = queryElement("#k-value").textContent = String(k);
}

/** @param {EditableInput | null} nextInput The input that the boards show. */
export function setEditableInput(nextInput) {
  editableInput = nextInput;
  renderTools();
}

/** @param {(editableInput: EditableInput, isByKey: boolean) => void} onEdit */
export function initEditing(onEdit) {
  /**
   * @param {CellIndex[]} cellIndices
   * @param {boolean} isBlocked
   */
  const setBlocked = (cellIndices, isBlocked, isByKey = false) => {
    const { starts, goals } = getEndpoints();
    const blocked = editableInput?.blocked ?? new Set();
    const isEditable = (/** @type {CellIndex} */ cellIndex) =>
      !starts.includes(cellIndex) && !goals.includes(cellIndex);
    const changed = cellIndices.filter(
      (cellIndex) => isEditable(cellIndex) && blocked.has(cellIndex) !== isBlocked,
    );
    for (const cellIndex of changed) blocked[isBlocked ? "add" : "delete"](cellIndex);
    if (editableInput && changed.length > 0) onEdit(editableInput, isByKey);
  };

  for (const board of Object.values(BOARDS)) {
    addStrokeListener(board, (firstSlot) => {
      const { lattice } = board;
      if (!editableInput || !isEditing || !lattice) return null;
      // A stroke that begins on a wall removes walls.
      const isBlocked = !editableInput.blocked.has(lattice.getCellIndex(firstSlot));
      return (slots) => setBlocked(slots.map(lattice.getCellIndex), isBlocked);
    });
  }
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLTextAreaElement || event.ctrlKey || event.metaKey;
    if (
      getKeyName(event) !== "X" ||
      isTyping ||
      !state.selection ||
      queryElement("#learn").hidden
    ) {
      return;
    }
    setBlocked(
      [state.selection.cellIndex],
      !editableInput?.blocked.has(state.selection.cellIndex),
      true,
    );
  });
  slider.addEventListener("input", () => {
    if (!editableInput) return;
    editableInput.k = slider.valueAsNumber;
    renderTools();
    onEdit(editableInput, false);
  });
  for (const tool of ["#learn-edit", "#learn-inspect"]) {
    queryElement(tool).addEventListener("click", () => {
      isEditing = tool === "#learn-edit";
      renderTools();
    });
  }
  watch(["language"], renderTools);
}
