// The replay's boards, and cell selection on them.
/** @import { Side } from "#page/state.js" */
/** @import { CellIndex } from "#page/replay.js" */
import { queryElement } from "#page/dom.js";
import { drawHeatMap } from "#page/draw-heat-map.js";
import { drawReplay, getHighlightedArrival } from "#page/draw-replay.js";
import { localize } from "#page/language.js";
import { MAX_SLOT_SIZE, createLattice, getEndpoints } from "#page/lattice.js";
import { getRun } from "#page/run.js";
import { scrollCardIntoView } from "#page/selection.js";
import { replay, state, update, watch } from "#page/state.js";
import { Viewport, ZOOM_STEP } from "#page/viewport.js";

/** The board height that keeps the playback controls above the fold. */
function getBoardHeight() {
  if (matchMedia("(max-width: 56rem)").matches) {
    return innerHeight * (state.view === "contrast" ? 0.36 : 0.48);
  }
  const topOffset = queryElement("#boards").getBoundingClientRect().top + scrollY;
  const controlsHeight = { search: 124, contrast: 145, summary: 70 }[state.view];
  return Math.max(
    280,
    innerHeight - topOffset - controlsHeight - queryElement("#pruned .caption").offsetHeight,
  );
}

class Board extends Viewport {
  /** @param {Side} side */
  constructor(side) {
    super(`#${side}`, (scene) =>
      replay.heat ? drawHeatMap(scene, replay.heat) : drawReplay(scene, side),
    );
    this.side = side;
    this.canvas.addEventListener("click", (event) => {
      const slot = this.getSlotAtPointer(event);
      if (slot < 0 || !this.lattice) return;
      update({
        selection: { side, cellIndex: this.lattice.getCellIndex(slot) },
        selectedArrival: -1,
      });
      scrollCardIntoView(event.clientY + this.size);
    });
  }

  resize() {
    const height = getBoardHeight();
    this.canvas.setAttribute(
      "aria-label",
      localize("page-board-name", {
        title: localize(this.side === "naive" ? "page-naive-board" : "page-pruned-board"),
      }),
    );
    this.fit(createLattice(this.frame.offsetWidth - 50, height - 24), height, state.zoom);
  }

  /**
   * @param {CellIndex} cellIndex
   * @param {number} label
   */
  scrollToCell(cellIndex, label = -1) {
    if (this.lattice) this.scrollToSlot(this.lattice.getSlot(cellIndex, label));
  }

  scrollToArrival() {
    const arrival = replay.runs ? getHighlightedArrival(this.side) : -1;
    if (arrival < 0) return;
    const run = getRun(this.side);
    this.scrollToCell(run.cellIndex[arrival], run.label[arrival]);
  }
}

export const BOARDS = { pruned: new Board("pruned"), naive: new Board("naive") };

/** @param {1 | -1} direction */
export function changeZoom(direction) {
  if (direction > 0 && BOARDS.pruned.size >= MAX_SLOT_SIZE) return;
  update({ zoom: Math.max(1, state.zoom * ZOOM_STEP ** direction) });
}

/**
 * Moves the selection by an offset, or selects the start if nothing is selected.
 * @param {number} columnOffset
 * @param {number} rowOffset
 */
export function moveSelection(columnOffset, rowOffset) {
  const side = state.selection?.side ?? "pruned";
  const board = BOARDS[side];
  const { lattice } = board;
  if (!lattice) return;
  let slot = lattice.getSlot(state.selection?.cellIndex ?? getEndpoints().starts[0] ?? 0, -1);
  if (state.selection) {
    const column = (slot % lattice.columns) + columnOffset;
    const nextSlot = slot + columnOffset + rowOffset * lattice.columns;
    const isColumnValid =
      replay.layout.kind === "line" || (column >= 0 && column < lattice.columns);
    if (isColumnValid && nextSlot >= 0 && nextSlot < lattice.slotCount) slot = nextSlot;
  }
  update({ selection: { side, cellIndex: lattice.getCellIndex(slot) }, selectedArrival: -1 });
  board.scrollToSlot(slot);
  scrollCardIntoView();
}

export function initBoards() {
  const boards = Object.values(BOARDS);
  const resizeBoards = () => boards.forEach((board) => board.resize());
  addEventListener("resize", resizeBoards);
  watch(["view", "zoom", "language"], resizeBoards);
  watch(["time", "isDark", "colorsByLabel", "selection", "selectedArrival"], () => {
    boards.forEach((board) => board.redraw());
  });
  watch(["time", "view"], () => {
    // Scrolling to every arrival during playback would make the board jitter.
    if (!state.isPlaying) boards.forEach((board) => board.scrollToArrival());
  });
  watch(["zoom"], () => {
    queryElement("#zoom-out").ariaDisabled = String(state.zoom === 1);
    queryElement("#zoom-in").ariaDisabled = String(BOARDS.pruned.size >= MAX_SLOT_SIZE);
    if (state.selection) {
      const { cellIndex } = state.selection;
      boards.forEach((board) => board.scrollToCell(cellIndex));
    }
  });
  queryElement("#zoom-in").addEventListener("click", () => changeZoom(1));
  queryElement("#zoom-out").addEventListener("click", () => changeZoom(-1));
}
