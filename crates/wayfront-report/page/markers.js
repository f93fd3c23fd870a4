// Draws the markers of one slot, for the board and its legend.
/** @import { Tile } from "#page/replay.js" */
import { getColors } from "#page/colors.js";

/** @typedef {CanvasRenderingContext2D} CanvasContext */
/** @typedef {{ context: CanvasContext, x: number, y: number, size: number }} Box */

/** The minimum slot sizes in pixels for a legible cost, and for a corner label as well. */
export const MIN_SIZE_FOR_COST = 17;
export const MIN_SIZE_FOR_CORNER = 27;

/**
 * @param {Box} box
 * @param {string} color
 * @param {number} inset As a fraction of the box size.
 */
export function fillBox({ context, x, y, size }, color, inset = 0) {
  const margin = Math.round(size * inset);
  const sideLength = size - 2 * margin - (size >= 8 ? 1 : 0);
  context.fillStyle = color;
  context.fillRect(x + margin, y + margin, sideLength, sideLength);
}

/**
 * @param {Box} box
 * @param {number[][]} lines Polylines as flat x, y pairs, in fractions of the box size.
 */
function tracePolylines({ context, x, y, size }, lines) {
  context.beginPath();
  for (const line of lines) {
    context.moveTo(x + line[0] * size, y + line[1] * size);
    for (let index = 2; index < line.length; index += 2) {
      context.lineTo(x + line[index] * size, y + line[index + 1] * size);
    }
  }
}

/**
 * @param {CanvasContext} context
 * @param {string} color
 * @param {number} width
 */
export function strokePath(context, color, width) {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/**
 * @param {CanvasContext} context
 * @param {number} size
 * @param {string} color
 * @param {CanvasTextAlign} align
 */
export function setTextStyle(context, size, color, align = "center") {
  context.font = `500 ${Math.round(size)}px system-ui, sans-serif`;
  context.fillStyle = color;
  context.textAlign = align;
  context.textBaseline = "middle";
}

// prettier-ignore
/** @type {Partial<Record<Tile["kind"], number[][]>>} */
const PATTERNS = {
  wall: [[0, 0.5, 0.97, 0.5], [0.33, 0, 0.33, 0.5], [0.66, 0.5, 0.66, 0.97]],
  rough: [[0.1, 0.9, 0.3, 0.76, 0.5, 0.9, 0.7, 0.76, 0.9, 0.9]],
  door: [[0.1, 0.94, 0.1, 0.08, 0.88, 0.08, 0.88, 0.94]],
  item: [[0.5, 0.04, 0.94, 0.5, 0.5, 0.94, 0.04, 0.5, 0.5, 0.04]],
  source: [[0.5, 0.06, 0.92, 0.9, 0.06, 0.9, 0.5, 0.06]],
  hazard: [[0, 0.5, 0.5, 0], [0, 0.97, 0.97, 0], [0.5, 0.97, 0.97, 0.5]],
  box: [[0.1, 0.1, 0.88, 0.1, 0.88, 0.88, 0.1, 0.88, 0.1, 0.1]],
  target: [[0.08, 0.08, 0.26, 0.26], [0.9, 0.08, 0.72, 0.26], [0.08, 0.9, 0.26, 0.72], [0.9, 0.9, 0.72, 0.72]],
  portal: [[0.3, 0.06, 0.68, 0.06, 0.92, 0.3, 0.92, 0.68, 0.68, 0.92, 0.3, 0.92, 0.06, 0.68, 0.06, 0.3, 0.3, 0.06]],
  switch: [[0.06, 0.92, 0.92, 0.92], [0.24, 0.92, 0.24, 0.8, 0.74, 0.8, 0.74, 0.92]],
  fragile: [[0.04, 0.1, 0.24, 0.2, 0.16, 0.36], [0.94, 0.88, 0.74, 0.78, 0.82, 0.62]],
  ladder: [[0.16, 0, 0.16, 0.97], [0.82, 0, 0.82, 0.97], [0.16, 0.16, 0.82, 0.16], [0.16, 0.82, 0.82, 0.82]],
  ice: [[0.08, 0.36, 0.36, 0.08], [0.68, 0.9, 0.9, 0.68]],
  directed: [[0.06, 0.1, 0.92, 0.1], [0.06, 0.88, 0.92, 0.88]],
};

/** @param {Tile["kind"]} kind */
export function getTileColor(kind) {
  const colors = getColors();
  if (kind === "open" || kind === "wall" || kind === "solid") return colors[kind];
  return kind === "hazard" ? colors.fire : colors.special;
}

/**
 * Draws a tile, filled with `fillColor` if it was reached. A reached wall keeps a border.
 * @param {Box} box
 * @param {Tile["kind"]} kind
 * @param {string} [fillColor]
 */
export function drawTile(box, kind, fillColor) {
  const { pattern, rival } = getColors();
  if (kind === "wall" || kind === "solid") {
    fillBox(box, getTileColor(kind));
    if (fillColor) return fillBox(box, fillColor, box.size >= MIN_SIZE_FOR_COST ? 0.09 : 0.22);
  } else {
    fillBox(box, fillColor ?? getTileColor(kind));
  }
  const lines = PATTERNS[kind];
  if (!lines || box.size < 12) return;
  tracePolylines(box, lines);
  strokePath(box.context, kind === "wall" || kind === "hazard" ? pattern : rival, 1);
}

/** @param {Box} box */
export function drawFlame(box) {
  tracePolylines(box, [[0.7, 0.92, 0.66, 0.76, 0.74, 0.8, 0.8, 0.6, 0.93, 0.8, 0.89, 0.92]]);
  box.context.fillStyle = getColors().error;
  box.context.fill();
}

/**
 * Marks a queued cell. The border is dashed to distinguish it from that of a broken wall.
 * @param {Box} box
 */
export function drawQueuedMarker(box) {
  const { context, x, y, size } = box;
  if (size < MIN_SIZE_FOR_COST) return fillBox(box, getColors().queue, size < 12 ? 0 : 0.25);
  const width = Math.min(3, size / 10);
  context.beginPath();
  context.rect(x + width / 2, y + width / 2, size - width - 1, size - width - 1);
  strokePath(context, getColors().background, width);
  context.setLineDash([width * 2, width * 1.2]);
  strokePath(context, getColors().queue, width);
  context.setLineDash([]);
}

/**
 * Draws a ring that does not overlap the corner labels.
 * @param {Box} box
 * @param {string} color
 */
export function drawRing({ context, x, y, size }, color) {
  context.beginPath();
  context.arc(
    x + size / 2,
    y + size / 2,
    Math.max(7, size * (size < MIN_SIZE_FOR_CORNER ? 0.42 : 0.3)),
    0,
    2 * Math.PI,
  );
  strokePath(context, getColors().background, size > MIN_SIZE_FOR_CORNER ? 5 : 4);
  strokePath(context, color, size > MIN_SIZE_FOR_CORNER ? 3 : 2);
}

/**
 * The box for a start or goal icon: a bottom corner if the slot shows a cost, otherwise its center.
 * @param {Box} box
 * @param {boolean} isRight
 * @returns {Box}
 */
function getIconBox({ context, x, y, size }, isRight) {
  if (size >= MIN_SIZE_FOR_CORNER) {
    const sideLength = Math.max(13, size * 0.32);
    return {
      context,
      x: isRight ? x + size - sideLength - 1 : x,
      y: y + size - sideLength - 1,
      size: sideLength,
    };
  }
  const sideLength = Math.max(13, size * 0.8);
  return {
    context,
    x: x + (size - sideLength) / 2,
    y: y + (size - sideLength) / 2,
    size: sideLength,
  };
}

/**
 * @param {Box} box
 * @param {{ x: number, y: number }} center Defaults to the center of `box`.
 */
export function drawCross(box, center = { x: box.x + box.size / 2, y: box.y + box.size / 2 }) {
  const { context } = box;
  const size = Math.max(14, box.size * 0.36);
  // prettier-ignore
  tracePolylines({ context, x: center.x, y: center.y, size }, [[-0.35, -0.35, 0.35, 0.35], [0.35, -0.35, -0.35, 0.35]]);
  strokePath(context, getColors().background, size / 5 + 3);
  strokePath(context, getColors().error, size / 5);
}

const ENDPOINT_SHAPES = {
  start: [0.2, 0.12, 0.9, 0.5, 0.2, 0.88],
  goal: [0.16, 0.92, 0.16, 0.1, 0.9, 0.1, 0.72, 0.34, 0.9, 0.58, 0.3, 0.58, 0.3, 0.92],
};

/**
 * @param {Box} box
 * @param {"start" | "goal"} endpoint
 * @param {boolean} isRight
 */
export function drawEndpoint(box, endpoint, isRight = false) {
  tracePolylines(getIconBox(box, isRight), [ENDPOINT_SHAPES[endpoint]]);
  box.context.closePath();
  strokePath(box.context, getColors().background, 2);
  box.context.fillStyle = getColors().foreground;
  box.context.fill();
}

/** @typedef {"route" | "rival" | "onward"} PathStyle */

/**
 * Strokes the current path of `context` in `style`.
 * @param {CanvasContext} context
 * @param {PathStyle} style
 * @param {number} width
 */
export function strokeRoute(context, style, width) {
  const { route, routeEdge, rival, error } = getColors();
  context.save();
  context.lineJoin = context.lineCap = "round";
  if (style === "route") {
    strokePath(context, routeEdge, width + 1.5);
    strokePath(context, route, width);
  } else {
    const dashWidth = Math.min(4, Math.max(2, width / 2));
    context.setLineDash(
      style === "rival" ? [0.1, dashWidth * 1.8] : [dashWidth * 2, dashWidth * 2],
    );
    strokePath(context, style === "rival" ? rival : error, dashWidth);
  }
  context.restore();
}

/**
 * Draws `arrows` as arrowheads in the color of `style`.
 * @param {CanvasContext} context
 * @param {PathStyle} style
 * @param {{ x: number, y: number, angle: number }[]} arrows
 * @param {number} radius
 */
export function fillArrows(context, style, arrows, radius) {
  const { routeEdge, rival, error } = getColors();
  context.beginPath();
  for (const { x, y, angle } of arrows) {
    context.moveTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
    for (const corner of [angle + 2.2, angle - 2.2]) {
      context.lineTo(x + 1.1 * radius * Math.cos(corner), y + 1.1 * radius * Math.sin(corner));
    }
  }
  context.fillStyle = { route: routeEdge, rival, onward: error }[style];
  context.fill();
}
