// Imports files that are dropped, selected or pasted.
/** @import { Localized } from "../messages.js" */
import { queryElement, queryElementAs } from "#page/dom.js";
import { localize } from "#page/language.js";
import { toBase64 } from "../bytes.js";
import { createMessage } from "../language.js";
import { runSearch } from "../search.js";
import { getSource } from "./audit.js";
import { applyEdit, getProject } from "./project.js";
import { getDefinedTiles, updateView, view, watchView } from "./view.js";

export const MAX_MEGABYTES = 16;
/**
 * In order of priority: maps that may reference other files, then any file that is not such a
 * dependency.
 */
const MAP_NAME_PATTERNS = [
  /\.(tmx|tmj|ldtk|ya?ml)$/i,
  /(?<!\.(tsx|tsj|tx|tj|ldtkl|tiled-project))$/i,
];

const fileInput = queryElementAs("#file-input", HTMLInputElement);
const levelMenu = queryElementAs("#file-level", HTMLSelectElement);
/** Rules opened without a map apply to the next map, unless the current map has none. */
let pendingRules = "";

/** @param {() => string | Localized<string>} getText */
function showError(getText) {
  updateView({ notice: () => createMessage("error", getText()) });
}

/**
 * @param {File[]} inputFiles
 * @param {string} [defaultRules] The rules for a map that is opened without a rules file.
 */
async function importFiles(inputFiles, defaultRules = "") {
  const byteCount = inputFiles.reduce((sum, { size }) => sum + size, 0);
  if (byteCount > MAX_MEGABYTES * 2 ** 20) {
    return showError(() => localize("playground-too-large", { megabytes: MAX_MEGABYTES }));
  }
  const rulesFiles = inputFiles.filter(({ name }) => /\.toml$/i.test(name));
  const otherFiles = inputFiles.filter((file) => !rulesFiles.includes(file));
  const candidates = MAP_NAME_PATTERNS.map((pattern) =>
    otherFiles.filter(({ name }) => pattern.test(name)),
  );
  const maps = candidates.find((files) => files.length > 0) ?? [];
  const ambiguousFiles = [maps, rulesFiles].find((files) => files.length > 1);
  if (ambiguousFiles) {
    return showError(() =>
      localize("playground-multiple-files", {
        names: ambiguousFiles.map(({ name }) => name).join(", "),
      }),
    );
  }

  const rules = await rulesFiles.at(0)?.text();
  /** @param {File} file */
  const readEntry = async (file) => [file.name, toBase64(new Uint8Array(await file.arrayBuffer()))];
  const files = Object.fromEntries(await Promise.all(otherFiles.map(readEntry)));
  const previous = getProject();
  if (maps.length > 0) {
    const isPending = previous.rules === pendingRules;
    const file = { name: maps[0].name, files, level: 0 };
    applyEdit({
      map: "",
      rules: rules ?? (pendingRules && isPending ? pendingRules : defaultRules),
      file,
    });
  } else if (otherFiles.length > 0 && !previous.file) {
    return showError(() => localize("playground-no-map"));
  } else {
    const file = previous.file && { ...previous.file, files: { ...previous.file.files, ...files } };
    applyEdit({ ...previous, rules: rules ?? previous.rules, file });
  }
  const areForOpenMap = previous.file && previous.rules.trim() === "";
  pendingRules = otherFiles.length === 0 && !areForOpenMap ? (rules ?? "") : "";
}

/**
 * @param {Iterable<File>} files
 * @param {string} [defaultRules]
 */
function startImport(files, defaultRules) {
  importFiles([...files], defaultRules).catch((error) =>
    showError(() => localize("playground-unreadable", { error: error.message })),
  );
}

function guessRules() {
  const project = getProject();
  runSearch("guess", { source: getSource() }, (response) => {
    if (project !== getProject()) return;
    if ("error" in response) return showError(() => response.error);
    applyEdit({ ...project, rules: response.rules });
    updateView({ notice: () => createMessage("note", localize("playground-guessed")) });
  });
}

export function renderFileInfo() {
  const { file, rules } = getProject();
  queryElement("#file").hidden = !file;
  queryElement("#file-name").textContent = file?.name ?? "";
  queryElement("#guess").hidden = rules.trim() !== "";
  levelMenu.hidden = view.levels.length < 2;
  levelMenu.replaceChildren(...view.levels.map((name) => new Option(name)));
  levelMenu.selectedIndex = file?.level ?? 0;
}

export function initImport() {
  queryElement("#open").addEventListener("click", () => fileInput.click());
  fileInput.addEventListener("change", () => {
    startImport(fileInput.files ?? []);
    fileInput.value = "";
  });
  /** @param {DragEvent} event */
  const acceptsDrag = (event) =>
    !queryElement("#design").hidden && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => acceptsDrag(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!acceptsDrag(event)) return;
    event.preventDefault();
    startImport(event.dataTransfer?.files ?? []);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const isTyping =
      target instanceof Element && target.matches("input:not([type=radio]), textarea");
    const pasted = clipboardData?.getData("text");
    if (!pasted || isTyping || queryElement("#design").hidden) return;
    const tiles = getDefinedTiles();
    const usesKnownTiles = [...pasted.replaceAll(/[\r\n]/g, "")].every((name) => tiles.has(name));
    startImport([new File([pasted], "pasted.txt")], usesKnownTiles ? view.drawing?.rules : "");
  });
  levelMenu.addEventListener("change", () => {
    const { file } = getProject();
    if (file) applyEdit({ ...getProject(), file: { ...file, level: levelMenu.selectedIndex } });
  });
  queryElement("#guess").addEventListener("click", guessRules);
  watchView(["levels"], renderFileInfo);
}
