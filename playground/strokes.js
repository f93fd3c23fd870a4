// Pointer strokes on a board, by mouse, touch or stylus.
/** @import { Viewport } from "#page/viewport.js" */

/**
 * @param {Viewport} board
 * @param {(slot: number, event: PointerEvent) => ((slots: number[]) => void) | null} onStrokeStart
 *   Returns a callback for the slots that the stroke covers, or null to ignore the stroke.
 */
export function addStrokeListener(board, onStrokeStart) {
  const { canvas } = board;
  /** @type {{ paint: (slots: number[]) => void, lastSlot: number } | null} */
  let stroke = null;
  let hasPainted = false;

  canvas.addEventListener("pointerdown", (event) => {
    const slot = board.getSlotAtPointer(event);
    const paint = slot >= 0 && event.isPrimary ? onStrokeStart(slot, event) : null;
    hasPainted = paint !== null;
    if (!paint) return;
    stroke = { paint, lastSlot: slot };
    canvas.setPointerCapture(event.pointerId);
    paint([slot]);
  });
  canvas.addEventListener("pointermove", (event) => {
    const slot = stroke && event.isPrimary ? board.getSlotAtPointer(event) : -1;
    if (!stroke || !board.lattice || slot < 0 || slot === stroke.lastSlot) return;
    stroke.paint(interpolateSlots(stroke.lastSlot, slot, board.lattice.columns));
    stroke.lastSlot = slot;
  });
  canvas.addEventListener("lostpointercapture", () => (stroke = null));
  // A stroke must not select a cell or open the context menu.
  for (const type of ["click", "contextmenu"]) {
    /** @param {Event} event */
    const suppressEvent = (event) => {
      if (!hasPainted || event.target !== canvas) return;
      event.preventDefault();
      event.stopPropagation();
    };
    board.frame.addEventListener(type, suppressEvent, { capture: true });
  }
}

/**
 * Interpolates the slots after `from` up to `to`, because a fast pointer skips some.
 * @param {number} from
 * @param {number} to
 * @param {number} columns
 */
function interpolateSlots(from, to, columns) {
  const rowOffset = Math.floor(to / columns) - Math.floor(from / columns);
  const columnOffset = (to % columns) - (from % columns);
  const length = Math.max(Math.abs(rowOffset), Math.abs(columnOffset));
  return Array.from({ length }, (_, index) => {
    const fraction = (index + 1) / length;
    return from + Math.round(rowOffset * fraction) * columns + Math.round(columnOffset * fraction);
  });
}
