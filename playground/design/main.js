// The Design page: a level, its rules and its audit.
import { queryElement, queryElementAs } from "#page/dom.js";
import { getKeyName } from "#page/keyboard.js";
import { localize } from "#page/language.js";
import { watch } from "#page/state.js";
import { createMessage } from "../language.js";
import { runAudit } from "./audit.js";
import { fitBoard, initBoard } from "./board.js";
import { EXAMPLES } from "./examples.js";
import { initExport, openLink, renderExport } from "./export.js";
import { initImport, renderFileInfo } from "./import.js";
import { initPalette } from "./palette.js";
import { applyEdit, canRedo, canUndo, getProject, initProject, moveInHistory } from "./project.js";
import { initVerdict } from "./verdict.js";
import { updateView, view } from "./view.js";

/** Keystrokes separated by less than this are one undo step. */
const TYPING_GROUP_MS = 1000;

const rulesField = queryElementAs("#rules", HTMLTextAreaElement);
const exampleMenu = queryElementAs("#examples", HTMLSelectElement);
let typingGroup = { deadline: 0 };

function renderProject() {
  if (view.notice) updateView({ notice: null });
  if (rulesField.value !== getProject().rules) rulesField.value = getProject().rules;
  queryElement("#undo").ariaDisabled = String(!canUndo());
  queryElement("#redo").ariaDisabled = String(!canRedo());
  renderFileInfo();
  renderExport();
  runAudit();
}

initProject(EXAMPLES[0][1], {
  onEdit: renderProject,
  onSaveError: () =>
    updateView({ notice: () => createMessage("note", localize("playground-save-failed")) }),
});
initBoard();
initPalette();
initVerdict();
initImport();
initExport();

rulesField.addEventListener("input", ({ timeStamp }) => {
  if (timeStamp > typingGroup.deadline) typingGroup = { deadline: 0 };
  typingGroup.deadline = timeStamp + TYPING_GROUP_MS;
  applyEdit({ ...getProject(), rules: rulesField.value }, typingGroup);
});
exampleMenu.addEventListener("change", () => {
  const example = EXAMPLES[exampleMenu.selectedIndex - 1];
  exampleMenu.selectedIndex = 0;
  if (example) applyEdit(example[1]);
});
watch(["language"], () => {
  const names = [localize("playground-start-from"), ...EXAMPLES.map(([name]) => localize(name))];
  exampleMenu.replaceChildren(...names.map((name) => new Option(name)));
});
queryElement("#undo").addEventListener("click", () => moveInHistory(-1));
queryElement("#redo").addEventListener("click", () => moveInHistory(1));
addEventListener("keydown", (event) => {
  const key = getKeyName(event);
  if (
    queryElement("#design").hidden ||
    !(event.ctrlKey || event.metaKey) ||
    !["Y", "Z"].includes(key)
  ) {
    return;
  }
  event.preventDefault();
  moveInHistory(key === "Y" || event.shiftKey ? 1 : -1);
});

/** @param {string | undefined} link The encoded level from the URL fragment. */
export function openDesign(link) {
  renderProject();
  fitBoard();
  if (link) openLink(link);
}
