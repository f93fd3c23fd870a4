// Localization: message templates from the Fluent catalogs, and the replay's own texts.
/** @import { Language, CellIndex, TextIndex } from "#page/replay.js" */
import { createElement, queryElement } from "#page/dom.js";
import { replay, state } from "#page/state.js";

/**
 * The templates that `ui_messages.rs` exports, by language and message ID.
 * @type {Record<Language, Record<string, string>>}
 */
const TEMPLATES = JSON.parse(queryElement("#messages").textContent);
const NUMBER_FORMAT = new Intl.NumberFormat("en");

/** @param {number} number */
export function formatNumber(number) {
  return NUMBER_FORMAT.format(number);
}

/**
 * Formats `cost` to about three digits, so that it fits a cell.
 * @param {number} cost
 */
export function formatShortCost(cost) {
  return String(cost < 100 ? Number(cost.toPrecision(3)) : Math.round(cost));
}

/** @param {TextIndex} textIndex */
export function getReplayText(textIndex) {
  return replay.texts[state.language][textIndex];
}

/** @param {TextIndex[]} textIndices */
export function createParagraphs(textIndices) {
  return textIndices.map((textIndex) => createElement("p", {}, getReplayText(textIndex)));
}

/**
 * Formats a catalog message, replacing each `{name}` placeholder with `variables[name]`.
 * @param {string} messageId
 * @param {Record<string, string | number>} variables
 */
export function localize(messageId, variables = {}, language = state.language) {
  return TEMPLATES[language][messageId].replace(/\{(\w+)\}/g, (_, name) => String(variables[name]));
}

/** @param {CellIndex} cellIndex */
export function formatCellName(cellIndex) {
  const { layout } = replay;
  if (layout.kind !== "grid") {
    return localize(layout.kind === "stones" ? "page-stone" : "page-number", { number: cellIndex });
  }
  const row = Math.floor(cellIndex / layout.columns);
  return localize("page-cell", { row, column: cellIndex % layout.columns });
}
