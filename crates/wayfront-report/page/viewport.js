// A canvas in a scroll container, which draws only the visible region of a lattice.
/** @import { Lattice } from "#page/lattice.js" */
/** @import { Scene } from "#page/scene.js" */
import { clamp, queryElement, queryElementAs, resetCanvas } from "#page/dom.js";
import { MAX_SLOT_SIZE } from "#page/lattice.js";
import { drawAxes, getGutters, getSlotBox, hitTestSlot } from "#page/scene.js";

/** Padding for markers that extend past the last row and column, in pixels. */
const PADDING = 6;
export const ZOOM_STEP = 1.5;

export class Viewport {
  /**
   * @param {string} selector Selects an ancestor of the scroll container.
   * @param {(scene: Scene) => void} draw
   */
  constructor(selector, draw) {
    this.draw = draw;
    this.frame = queryElement(`${selector} .frame`);
    this.content = queryElement(`${selector} .board-content`);
    this.canvas = queryElementAs(`${selector} canvas`, HTMLCanvasElement);
    /** @type {Lattice | null} */
    this.lattice = null;
    this.size = 1;
    this.width = 1;
    this.height = 1;
    /** @type {Scene | null} */
    this.scene = null;
    this.frame.addEventListener("scroll", () => this.redraw());
  }

  get hidden() {
    return !this.frame.offsetParent;
  }

  /**
   * Sets the slot size to the largest that fits the container, multiplied by `zoom`.
   * @param {Lattice} lattice
   * @param {number} maxHeight The container's maximum height in pixels.
   * @param {number} zoom
   */
  fit(lattice, maxHeight, zoom) {
    this.lattice = lattice;
    if (this.hidden) return;
    const available = { width: this.frame.offsetWidth, height: Math.floor(maxHeight) };
    const { left, top } = getGutters(lattice);
    const fittedSize = Math.min(
      (available.width - left - PADDING) / lattice.columns,
      (available.height - top - PADDING) / (lattice.rows * lattice.pitch),
    );
    const baseSize = Math.floor(clamp(fittedSize, lattice.minSlotSize, MAX_SLOT_SIZE));
    const center = [
      (this.frame.scrollLeft + this.width / 2) / this.size,
      (this.frame.scrollTop + this.height / 2) / this.size,
    ];
    this.size = Math.round(baseSize * zoom);

    const width = left + lattice.columns * this.size + PADDING;
    const height = Math.floor(top + lattice.rows * lattice.pitch * this.size + PADDING);
    // Shrink the old canvas, so that it causes no scroll bars while the container is measured.
    resetCanvas(this.canvas, 1, 1);
    this.content.style.width = `${width}px`;
    this.content.style.height = `${height}px`;
    this.frame.style.maxHeight = `${available.height}px`;
    this.width = Math.min(width, this.frame.clientWidth);
    this.height = Math.min(height, this.frame.clientHeight);
    this.frame.scrollTo(
      center[0] * this.size - this.width / 2,
      center[1] * this.size - this.height / 2,
    );
    this.redraw();
  }

  redraw() {
    const { lattice, size, width, height, frame } = this;
    if (!lattice || this.hidden) return;
    const { left, top } = getGutters(lattice);
    const context = resetCanvas(this.canvas, width, height);
    const [x, y] = [left - frame.scrollLeft, top - frame.scrollTop].map(Math.round);
    this.scene = { context, lattice, size, left, top, x, y, width, height };
    this.draw(this.scene);
    drawAxes(this.scene);
  }

  /**
   * The slot under the pointer, or -1.
   * @param {MouseEvent} event
   */
  getSlotAtPointer({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.scene ? hitTestSlot(this.scene, clientX - left, clientY - top) : -1;
  }

  /**
   * Scrolls to `slot` unless it is visible.
   * @param {number} slot
   */
  scrollToSlot(slot) {
    if (this.hidden || !this.scene) return;
    const { left, top, width, height } = this.scene;
    const { x, y, size } = getSlotBox(this.scene, slot);
    if (x + size <= left || x >= width) this.frame.scrollLeft = left + x - this.scene.x - width / 2;
    if (y + size <= top || y >= height) this.frame.scrollTop = top + y - this.scene.y - height / 2;
  }
}
