// Keyboard shortcuts, and their help list.
import { changeZoom, moveSelection } from "#page/board.js";
import { hasContrast, showContrast } from "#page/contrast.js";
import { createElement, queryElement } from "#page/dom.js";
import { localize } from "#page/language.js";
import {
  changeSpeed,
  getEndTime,
  seek,
  stepArrival,
  stepLayer,
  togglePlayback,
} from "#page/playback.js";
import { replay, state, update, watch } from "#page/state.js";

/** @typedef {{ messageId: string, keys: Record<string, () => void> }} KeyBinding */

/** @type {KeyBinding[]} */
const REPLAY_KEYS = [
  { messageId: "page-play-keys", keys: { Space: togglePlayback } },
  {
    messageId: "page-arrival-keys",
    keys: { "←": () => stepArrival(-1), "→": () => stepArrival(1) },
  },
  {
    messageId: "page-layer-keys",
    keys: { "Shift ←": () => stepLayer(-1), "Shift →": () => stepLayer(1) },
  },
  { messageId: "page-end-keys", keys: { Home: () => seek(0), End: () => seek(getEndTime()) } },
  { messageId: "page-speed-keys", keys: { "[": () => changeSpeed(-1), "]": () => changeSpeed(1) } },
];

/** @type {KeyBinding[]} */
const CONTRAST_KEYS = [
  { messageId: "page-compare-keys", keys: { C: () => showContrast(state.view !== "contrast") } },
];

/** @type {KeyBinding[]} */
const BOARD_KEYS = [
  {
    messageId: "page-selection-keys",
    keys: {
      W: () => moveSelection(0, -1),
      A: () => moveSelection(-1, 0),
      S: () => moveSelection(0, 1),
      D: () => moveSelection(1, 0),
    },
  },
  {
    messageId: "page-clear-keys",
    keys: { Esc: () => update({ selection: null, selectedArrival: -1 }) },
  },
  { messageId: "page-zoom-keys", keys: { "-": () => changeZoom(-1), "+": () => changeZoom(1) } },
];

const getBindings = () => [
  ...(replay.runs ? REPLAY_KEYS : []),
  ...(replay.runs && hasContrast() ? CONTRAST_KEYS : []),
  ...BOARD_KEYS,
];

/** @type {Record<string, string>} */
const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", Escape: "Esc", "=": "+" };

/** @param {KeyboardEvent} event */
export function getKeyName({ key, code, shiftKey }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // A Korean layout reports Hangul in `key`, so use the physical key.
  if (code.startsWith("Key")) return code.slice("Key".length);
  return (shiftKey && key.startsWith("Arrow") ? "Shift " : "") + (KEY_NAMES[key] ?? key);
}

/** @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  /** @param {string} selector */
  const targetMatches = (selector) =>
    event.target instanceof Element && event.target.matches(selector);
  // The playground has its own text fields, and may hide the replay.
  if (targetMatches("textarea, input:not(#scrub)") || !queryElement(".stage").offsetParent) return;
  const name = getKeyName(event);
  if (name === "Space" && targetMatches("button, select, summary")) return;
  const action = getBindings().find(({ keys }) => name in keys)?.keys[name];
  if (!action) return;
  event.preventDefault();
  action();
}

/** @param {KeyBinding} binding */
function createBindingRow({ messageId, keys }) {
  // Korean keyboards label the other keys in English.
  const names = Object.keys(keys).map((key) =>
    key === "Space" ? localize("page-space-key") : key,
  );
  const keyElements = names.flatMap((key) => [createElement("kbd", {}, key), " "]);
  return createElement(
    "div",
    {},
    createElement("dt", {}, ...keyElements),
    createElement("dd", {}, localize(messageId)),
  );
}

export function initKeyboard() {
  addEventListener("keydown", handleKeyDown);
  // After a mouse click, Space should toggle playback rather than activate that button again.
  addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) {
      document.activeElement.blur();
    }
  });
  watch(["language"], () =>
    queryElement("#keys").replaceChildren(...getBindings().map(createBindingRow)),
  );
}
