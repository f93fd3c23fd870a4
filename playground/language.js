// Localization helpers of the playground.
/** @import { Localized } from "./messages.js" */
import { createElement } from "#page/dom.js";
import { localize } from "#page/language.js";
import { state } from "#page/state.js";

/**
 * Formats a message in every language, for text that is stored and must follow the language switch.
 * @param {string} messageId
 * @param {Record<string, string | number>} variables
 * @returns {Localized<string>}
 */
export function localizeAll(messageId, variables = {}) {
  return { en: localize(messageId, variables, "en"), ko: localize(messageId, variables, "ko") };
}

/**
 * Creates an error or a note in the format that the command prints.
 * @param {"error" | "note"} severity
 * @param {string | Localized<string>} text
 */
export function createMessage(severity, text) {
  const prefix = createElement(
    "b",
    {},
    localize(severity === "error" ? "playground-error" : "playground-note"),
  );
  const body = typeof text === "string" ? text : text[state.language];
  return createElement("p", { class: `message ${severity}` }, prefix, " ", body);
}
