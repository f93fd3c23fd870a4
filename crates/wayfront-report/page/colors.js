// The board's colors. Blue and amber are distinguishable with color blindness, and every marker
// also has its own shape.
import { state } from "#page/state.js";

const GRADIENT_STEP_COUNT = 32;

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function createGradient(from, to) {
  return Array.from({ length: GRADIENT_STEP_COUNT }, (_, step) => {
    const mixed = from.map(
      (value, channel) => value + ((to[channel] - value) * step) / (GRADIENT_STEP_COUNT - 1),
    );
    return `rgb(${mixed.map(Math.round).join(",")})`;
  });
}

const LIGHT = {
  background: "#ffffff",
  foreground: "#14202e",
  muted: "#586372",
  open: "#efeee9",
  wall: "#707a88",
  solid: "#333b47",
  pattern: "#aab0b8",
  special: "#e9dff3",
  fire: "#f9c9b0",
  error: "#c43c00",
  queue: "#0b4f8a",
  route: "#ffc53d",
  routeEdge: "#8a5a00",
  rival: "#7b4fb0",
  gradient: createGradient([219, 240, 247], [96, 164, 224]),
};

/** @type {typeof LIGHT} */
const DARK = {
  background: "#181e27",
  foreground: "#f4f7fa",
  muted: "#a0abb9",
  open: "#262d38",
  wall: "#737d8c",
  solid: "#9aa3b0",
  pattern: "#4a5462",
  special: "#463a5c",
  fire: "#63301c",
  error: "#ff9a66",
  queue: "#a9dbff",
  route: "#96610a",
  routeEdge: "#ffc53d",
  rival: "#cdb0f5",
  gradient: createGradient([28, 62, 84], [38, 112, 196]),
};

export function getColors() {
  return state.isDark ? DARK : LIGHT;
}

/**
 * @param {number} value
 * @param {[number, number]} range
 */
export function getGradientColor(value, [min, max]) {
  const fraction = max > min ? (value - min) / (max - min) : 0;
  return getColors().gradient[Math.round(fraction * (GRADIENT_STEP_COUNT - 1))];
}
