// The UI state of the Design page.
/** @import { AuditResponse, Localized, Drawing, Failure, Palette, PaletteTile } from "../messages.js" */
import { createObservable } from "#page/observable.js";

export const view = {
  /** @type {Drawing | null} Null while a file cannot be read. */
  drawing: null,
  /** @type {string[][]} The drawing's characters, row by row. */
  cells: [],
  /** @type {Palette} The palette of the last valid rules. */
  palette: { tiles: [], rules: [] },
  /** Whether the rules are invalid, so that `palette` is stale. */
  hasInvalidRules: false,
  /** @type {Localized<string>[]} The notes of the file's reader. */
  notes: [],
  /** @type {string[]} The names of the file's levels. */
  levels: [],
  /** @type {AuditResponse | null} */
  audit: null,
  /** @type {Failure | null} */
  failure: null,
  /** Whether the search has run long enough to show a progress message. */
  isPending: false,
  /** @type {(() => Node) | null} Creates the message about the last user action. */
  notice: null,
  /** The index of the audit's route that is drawn. */
  routeIndex: 0,
  /** @type {number | null} The player's step on that route. Null shows the initial level. */
  step: null,
  /** The selected tile's mechanic, or else its name. */
  brush: "wall",
  /** @type {number | null} The row-major index of the keyboard cursor. */
  cursor: null,
  zoom: 1,
  /** Whether dragging scrolls instead of painting. */
  isScrolling: false,
};

export const { watch: watchView, update: updateView } = createObservable(view);

/** @param {PaletteTile} tile */
export function getBrushId(tile) {
  return tile.mechanic ?? tile.name;
}

export function getSelectedRoute() {
  return view.audit?.routes.at(view.routeIndex);
}

/** The tiles that the rules define, by character. */
export function getDefinedTiles() {
  const definedTiles = view.palette.tiles.filter(({ rules }) => rules === null);
  return new Map(definedTiles.map((tile) => [tile.name, tile]));
}
