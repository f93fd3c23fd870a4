// The tile palette, and the checkboxes of the level-wide rules.
/** @import { PaletteTile } from "../messages.js" */
import { createElement, queryElement, resetCanvas } from "#page/dom.js";
import { localize } from "#page/language.js";
import { drawTile } from "#page/markers.js";
import { state, watch } from "#page/state.js";
import { runTask } from "../engine.js";
import { getEditableDrawing, getSelectedTile } from "./brush.js";
import { drawGlyph } from "./draw.js";
import { MECHANIC_MESSAGE_IDS, RULE_MESSAGE_IDS } from "./names.js";
import { applyEdit } from "./project.js";
import { getBrushId, updateView, view, watchView } from "./view.js";

const ICON_SIZE = 26;

/** @param {PaletteTile} tile */
function createTileOption(tile) {
  const [canvas, brush] = [createElement("canvas", { "aria-hidden": "true" }), getBrushId(tile)];
  const box = { context: resetCanvas(canvas, ICON_SIZE, ICON_SIZE), x: 0, y: 0, size: ICON_SIZE };
  drawTile(box, tile.kind);
  drawGlyph(box, tile);
  const radio = createElement("input", { type: "radio", name: "brush", value: brush });
  radio.checked = brush === view.brush;
  radio.addEventListener("change", () => updateView({ brush }));
  const { mechanic, name } = tile;
  const label = mechanic
    ? localize(MECHANIC_MESSAGE_IDS[mechanic])
    : localize("playground-custom-tile", { name });
  return createElement(
    "label",
    { title: tile.text[state.language] },
    radio,
    canvas,
    createElement("span", {}, label),
  );
}

/**
 * @param {string} rule
 * @param {boolean} isOn
 */
function createRuleCheckbox(rule, isOn) {
  const box = createElement("input", { type: "checkbox", value: rule });
  box.checked = isOn;
  box.addEventListener("change", () => {
    const drawing = getEditableDrawing();
    const response = drawing && runTask("setRule", { rules: drawing.rules, rule, on: box.checked });
    if (response && "rules" in response) applyEdit({ map: drawing.map, rules: response.rules });
    else box.checked = isOn;
  });
  return createElement("label", {}, box, " ", localize(RULE_MESSAGE_IDS[rule]));
}

function renderBrushInfo() {
  queryElement("#brush-text").textContent = getSelectedTile()?.text[state.language] ?? "";
}

function renderPalette() {
  const focused = document.activeElement;
  if (!getSelectedTile()) view.brush = "wall";
  queryElement("#palette").replaceChildren(...view.palette.tiles.map(createTileOption));
  queryElement("#level-rules").replaceChildren(
    ...view.palette.rules.map(([rule, isOn]) => createRuleCheckbox(rule, isOn)),
  );
  renderBrushInfo();
  if (!(focused instanceof HTMLInputElement) || focused.isConnected) return;
  const inputs = [...queryElement("#design").querySelectorAll("input")];
  inputs.find(({ type, value }) => type === focused.type && value === focused.value)?.focus();
}

export function initPalette() {
  watch(["language", "isDark"], renderPalette);
  watchView(["palette"], renderPalette);
  watchView(["brush"], renderBrushInfo);
}
