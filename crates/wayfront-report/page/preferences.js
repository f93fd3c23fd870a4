// The language and theme preferences.
import { queryElement } from "#page/dom.js";
import { localize } from "#page/language.js";
import { state, update, watch } from "#page/state.js";

function localizeDocument() {
  document.documentElement.lang = state.language;
  queryElement("#language").textContent = localize("page-other-language");
  queryElement("#language").lang = state.language === "en" ? "ko" : "en";
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = localize(element.getAttribute("data-text") ?? "");
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = localize(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches("button, select")) element.setAttribute("title", label);
  }
}

/**
 * Reads `key` from local storage. Returns null if it is unset or storage is blocked.
 * @param {string} key
 */
export function readStorage(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Writes `value` to local storage, and returns false if storage is blocked or full.
 * @param {string} key
 * @param {string} value
 */
export function writeStorage(key, value) {
  try {
    localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

export function initPreferences() {
  // The key includes the page's initial language, so that a preference set on an English page does
  // not override `--lang ko`.
  const [languageKey, themeKey] = [`wayfront.lang.${state.language}`, "wayfront.theme"];
  const language = readStorage(languageKey);
  let theme = readStorage(themeKey);
  if (language === "en" || language === "ko") update({ language });
  if (theme) update({ isDark: theme === "dark" });

  queryElement("#language").addEventListener("click", () => {
    update({ language: state.language === "en" ? "ko" : "en" });
    writeStorage(languageKey, state.language);
  });
  queryElement("#theme").addEventListener("click", () => {
    theme = state.isDark ? "light" : "dark";
    update({ isDark: !state.isDark });
    writeStorage(themeKey, theme);
  });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", ({ matches }) => {
    if (!theme) update({ isDark: matches });
  });

  watch(["language"], localizeDocument);
  watch(["isDark", "language"], () => {
    document.documentElement.dataset.theme = state.isDark ? "dark" : "light";
    queryElement("#theme").textContent = localize(state.isDark ? "page-light" : "page-dark");
  });
}
