// The legend, drawn with the board's own markers, and the menu that selects the fill color.
/** @import { Box, PathStyle } from "#page/markers.js" */
import { getColors } from "#page/colors.js";
import { createElement, queryElement, queryElementAs, resetCanvas } from "#page/dom.js";
import { getKeptRange } from "#page/draw-heat-map.js";
import { findLossBlocker } from "#page/draw-replay.js";
import { formatNumber, getReplayText, localize } from "#page/language.js";
import { getEndpoints } from "#page/lattice.js";
import {
  drawCross,
  drawEndpoint,
  drawFlame,
  drawQueuedMarker,
  drawRing,
  drawTile,
  fillBox,
  setTextStyle,
  strokeRoute,
} from "#page/markers.js";
import { getCostRange, hasCornerLabels } from "#page/snapshot.js";
import { replay, state, update, watch } from "#page/state.js";

const ICON_SIZE = 20;

/**
 * @param {string} name
 * @param {(box: Box) => void} draw
 */
function createEntry(name, draw, width = ICON_SIZE) {
  const canvas = createElement("canvas", { "aria-hidden": "true" });
  draw({ context: resetCanvas(canvas, width, ICON_SIZE), x: 0, y: 0, size: ICON_SIZE });
  return createElement("li", {}, canvas, name);
}

/**
 * @param {PathStyle} style
 * @param {string} name
 */
function createRouteEntry(style, name) {
  return createEntry(name, ({ context }) => {
    context.beginPath();
    context.moveTo(4, ICON_SIZE / 2);
    context.lineTo(ICON_SIZE - 4, ICON_SIZE / 2);
    strokeRoute(context, style, 5);
  });
}

function getLabelColorName() {
  return replay.heat || replay.labelName === null
    ? localize("page-kept-arrivals")
    : getReplayText(replay.labelName);
}

function createGradientEntry() {
  const range = state.colorsByLabel ? replay.heat && getKeptRange() : getCostRange();
  const name = state.colorsByLabel ? getLabelColorName() : localize("page-distance");
  const { gradient } = getColors();
  /** @param {Box} box */
  const draw = ({ context }) =>
    gradient.forEach((fillColor, x) => {
      context.fillStyle = fillColor;
      context.fillRect(x, 0, 1, ICON_SIZE - 1);
    });
  return createEntry(
    range ? `${name} ${range.map(formatNumber).join("–")}` : name,
    draw,
    gradient.length,
  );
}

function* createTileEntries() {
  const { layout } = replay;
  if (layout.kind === "stones" && layout.banned.length > 0) {
    yield createEntry(localize("page-banned"), (box) => drawTile(box, "solid"));
  }
  if (layout.kind !== "grid") return;
  const usedTiles = new Set(layout.cells);
  for (const [index, { kind, glyph, name }] of layout.tiles.entries()) {
    if (!usedTiles.has(index) || (kind === "open" && !glyph)) continue;
    yield createEntry(getReplayText(name), (box) => {
      drawTile(box, kind);
      setTextStyle(
        box.context,
        11,
        kind === "wall" || kind === "solid" ? getColors().background : getColors().foreground,
      );
      box.context.fillText(glyph, ICON_SIZE / 2, ICON_SIZE / 2, ICON_SIZE);
    });
  }
}

function* createReplayEntries() {
  if (hasCornerLabels() && replay.labelName !== null) {
    const sample = replay.labels.find(({ short }) => short)?.short ?? "";
    yield createEntry(
      localize("page-corner", { resource: getReplayText(replay.labelName) }),
      (box) => {
        fillBox(box, getColors().gradient[0]);
        setTextStyle(box.context, 10, getColors().foreground);
        box.context.fillText(sample, ICON_SIZE * 0.7, ICON_SIZE * 0.25, ICON_SIZE / 2);
      },
    );
  }
  yield* createTileEntries();
  if (replay.labels.some(({ fire }) => fire)) {
    yield createEntry(localize("page-fire"), (box) => {
      fillBox(box, getColors().fire);
      drawFlame(box);
    });
  }
  yield createEntry(localize("page-in-queue"), drawQueuedMarker);
  yield createEntry(localize("page-kept-now"), (box) => drawRing(box, getColors().foreground));
  yield createEntry(localize("page-discarded-now"), drawCross);
  if (state.view === "contrast" && replay.contrast.loss) {
    if (findLossBlocker() >= 0) yield createRouteEntry("rival", localize("page-blocking-route"));
    yield createRouteEntry("onward", localize("page-continuation"));
  }
}

function* createLegendEntries() {
  if (getEndpoints().starts.length > 0) {
    yield createEntry(localize("page-start"), (box) => drawEndpoint(box, "start"));
  }
  if (getEndpoints().goals.length > 0) {
    yield createEntry(localize("page-goal"), (box) => drawEndpoint(box, "goal"));
  }
  yield createRouteEntry(
    "route",
    localize(hasCornerLabels() && replay.runs ? "page-own-route" : "page-route"),
  );
  yield createGradientEntry();
  if (!replay.heat) return yield* createReplayEntries();
  if (!replay.heat.complete) {
    yield createEntry(localize("page-unrecorded"), (box) => fillBox(box, getColors().special));
  }
  if (replay.heat.blocked.some((percentage) => percentage > 0)) {
    yield createEntry(localize("page-blocked"), (box) => fillBox(box, getColors().wall));
  }
  if (replay.contrast.loss) yield createEntry(localize("page-lost"), drawCross);
}

export function initLegend() {
  const menu = queryElementAs("#shade", HTMLSelectElement);
  watch(["replayVersion"], () => {
    queryElement("#shading").hidden = !replay.heat && !hasCornerLabels();
    state.colorsByLabel &&= !queryElement("#shading").hidden;
  });
  menu.addEventListener("change", () => update({ colorsByLabel: menu.selectedIndex === 1 }));
  watch(["language"], () => {
    menu.replaceChildren(new Option(localize("page-distance")), new Option(getLabelColorName()));
  });
  watch(["language", "isDark", "view", "colorsByLabel"], () => {
    menu.selectedIndex = Number(state.colorsByLabel);
    queryElement("#legend").replaceChildren(...createLegendEntries());
  });
}
