// Exports the project as files for the command, or as a link.
import { createElement, queryElement, queryElementAs } from "#page/dom.js";
import { localize } from "#page/language.js";
import { fromBase64, gunzip, gzip, toBase64 } from "../bytes.js";
import { createMessage } from "../language.js";
import { MAP_NAME, getSource } from "./audit.js";
import { MAX_MEGABYTES } from "./import.js";
import {
  LINK_UNDO_GROUP,
  applyEdit,
  deserializeProject,
  getProject,
  serializeProject,
} from "./project.js";
import { updateView, view, watchView } from "./view.js";

const RULES_NAME = "rules.toml";
/** Firefox rejects longer URLs. */
const MAX_LINK_LENGTH = 1_000_000;

const linkField = queryElementAs("#link", HTMLInputElement);

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function downloadFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * Quotes the file name `name` as one POSIX shell argument that cannot be parsed as an option.
 * @param {string} name
 */
function quoteShellArgument(name) {
  const path = name.startsWith("-") ? `./${name}` : name;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function renderExport() {
  const { file, rules } = getProject();
  linkField.hidden = true;
  const parts = ["wayfront audit", quoteShellArgument(file?.name ?? MAP_NAME)];
  if (rules.trim() !== "") parts.push(`--rules ${RULES_NAME}`);
  if (file && view.levels.length > 1) parts.push(`--level ${file.level + 1}`);
  queryElement("#command").textContent = parts.join(" ");
}

async function copyLink() {
  const encoded = toBase64(await gzip(serializeProject(getProject())));
  const url = new URL(location.href);
  url.hash = `design=${encoded.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  if (url.href.length > MAX_LINK_LENGTH) {
    return updateView({
      notice: () => createMessage("error", localize("playground-link-too-long")),
    });
  }
  linkField.value = url.href;
  linkField.hidden = false;
  linkField.select();
  // If clipboard access is denied, the user can copy the link from the field.
  await navigator.clipboard?.writeText(url.href).then(
    () => updateView({ notice: () => createMessage("note", localize("playground-copied")) }),
    () => {},
  );
}

/**
 * Opens a link's level as an edit, so that undo restores the previous project.
 * @param {string} encoded
 */
export async function openLink(encoded) {
  try {
    const bytes = fromBase64(encoded.replaceAll("-", "+").replaceAll("_", "/"));
    applyEdit(
      deserializeProject(await gunzip(bytes, 2 * MAX_MEGABYTES * 2 ** 20).text()),
      LINK_UNDO_GROUP,
    );
  } catch {
    updateView({ notice: () => createMessage("error", localize("playground-invalid-link")) });
  }
  // A reload should keep later edits.
  history.replaceState(null, "", "#design");
}

export function initExport() {
  queryElement("#save-map").addEventListener("click", () => {
    const { name, files } = getSource();
    downloadFile(name, fromBase64(files[name] ?? ""));
  });
  queryElement("#save-rules").addEventListener("click", () =>
    downloadFile(RULES_NAME, getProject().rules),
  );
  queryElement("#share").addEventListener("click", copyLink);
  watchView(["levels"], renderExport);
}
