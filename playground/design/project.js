// The level being designed: its undo history and its persistence.
/** @import { Source } from "../messages.js" */

/**
 * A text map and its rules, in the command's formats. An imported `file` replaces `map` until the
 * first stroke, and `rules` then apply to that file.
 * @typedef {{ map: string, rules: string, file?: Omit<Source, "rules"> }} Project
 */

export const MAX_SIDE_LENGTH = 1024;
/** The undo group of an edit that opens a link. */
export const LINK_UNDO_GROUP = {};
const VERSION = 1;
const STORAGE_KEY = "wayfront-design";
const MAX_UNDO_COUNT = 200;
const SAVE_DEBOUNCE_MS = 300;

/** @type {Project[]} */
const history = [];
let historyIndex = -1;
/** @type {unknown} */
let lastUndoGroup;
let saveTimer = 0;
/** @type {{ onEdit: () => void, onSaveError: () => void }} */
let listeners;

export const getProject = () => history[historyIndex];
export const canUndo = () => historyIndex > 0;
export const canRedo = () => historyIndex + 1 < history.length;

/**
 * The format of links and of storage. Every later version must read it.
 * @param {Project} project
 */
export function serializeProject(project) {
  return JSON.stringify({ version: VERSION, ...project });
}

/**
 * @param {string} json
 * @returns {Project}
 */
export function deserializeProject(json) {
  const { version, map, rules, file } = JSON.parse(json);
  const texts = [map, rules, ...(file ? [file.name, ...Object.values(file.files)] : [])];
  const hasStringFields = texts.every((text) => typeof text === "string");
  if (version !== VERSION || !hasStringFields || (file && !Number.isSafeInteger(file.level))) {
    throw new TypeError(`expected a version ${VERSION} project with string fields`);
  }
  if (file) return { map, rules, file: { name: file.name, files: file.files, level: file.level } };
  const lengths = parseMap(map).map((row) => row.length);
  const isRectangle = lengths.every((length) => length > 0 && length === lengths[0]);
  if (!isRectangle || Math.max(lengths.length, lengths[0]) > MAX_SIDE_LENGTH) {
    throw new RangeError(`map must be a rectangle with sides of 1 to ${MAX_SIDE_LENGTH} cells`);
  }
  return { map, rules };
}

/** @param {string} map */
export function parseMap(map) {
  return map
    .trimEnd()
    .split("\n")
    .map((row) => [...row]);
}

/** @param {string[][]} cells */
export function formatMap(cells) {
  return cells.map((row) => `${row.join("")}\n`).join("");
}

function saveProject() {
  if (!saveTimer) return;
  clearTimeout(saveTimer);
  saveTimer = 0;
  try {
    // Each tab reloads its own level, and a new tab opens the most recently edited one.
    const json = serializeProject(getProject());
    sessionStorage.setItem(STORAGE_KEY, json);
    if (lastUndoGroup !== LINK_UNDO_GROUP) localStorage.setItem(STORAGE_KEY, json);
  } catch {
    listeners.onSaveError();
  }
}

function handleChange() {
  clearTimeout(saveTimer);
  saveTimer = setTimeout(saveProject, SAVE_DEBOUNCE_MS);
  listeners.onEdit();
}

/**
 * @param {Project} nextProject
 * @param {unknown} [undoGroup] Consecutive edits with the same group are one undo step.
 */
export function applyEdit(nextProject, undoGroup) {
  const { map, rules, file } = getProject();
  if (nextProject.map === map && nextProject.rules === rules && nextProject.file === file) return;
  const isSameGroup = undoGroup !== undefined && undoGroup === lastUndoGroup;
  history.splice(isSameGroup ? historyIndex : historyIndex + 1, Infinity, nextProject);
  history.splice(0, history.length - MAX_UNDO_COUNT - 1);
  [historyIndex, lastUndoGroup] = [history.length - 1, undoGroup];
  handleChange();
}

/** @param {1 | -1} direction 1 to redo, -1 to undo. */
export function moveInHistory(direction) {
  if (!history[historyIndex + direction]) return;
  [historyIndex, lastUndoGroup] = [historyIndex + direction, undefined];
  handleChange();
}

/**
 * Restores the stored project, or else starts with `defaultProject`.
 * @param {Project} defaultProject
 * @param {typeof listeners} projectListeners
 */
export function initProject(defaultProject, projectListeners) {
  listeners = projectListeners;
  try {
    const storedProjects = new Set(
      [localStorage, sessionStorage].map((storage) => storage.getItem(STORAGE_KEY)),
    );
    for (const json of storedProjects) if (json !== null) history.push(deserializeProject(json));
  } catch {
    // Storage is blocked, or its contents are invalid.
  }
  if (history.length === 0) history.push(defaultProject);
  historyIndex = history.length - 1;
  addEventListener("pagehide", saveProject);
}
