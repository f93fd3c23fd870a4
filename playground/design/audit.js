// Keeps the view in sync with the project, by reading and auditing it.
/** @import { Drawing, TaskResponse, Source } from "../messages.js" */
import { queryElement } from "#page/dom.js";
import { toBase64 } from "../bytes.js";
import { runTask } from "../engine.js";
import { DEFAULT_TIMEOUT_SECONDS, PROGRESS_DELAY_MS, runSearch } from "../search.js";
import { getProject, parseMap } from "./project.js";
import { updateView, view } from "./view.js";

export const MAP_NAME = "level.txt";

let progressTimer = 0;

/** @returns {Source} */
export function getSource() {
  const { map, rules, file } = getProject();
  if (file) return { ...file, rules };
  const files = { [MAP_NAME]: toBase64(new TextEncoder().encode(map)) };
  return { name: MAP_NAME, files, level: 0, rules };
}

/** @param {Drawing | null} drawing */
function setDrawing(drawing) {
  const cells = drawing ? parseMap(drawing.map) : [];
  const isResized =
    cells.length !== view.cells.length || cells[0]?.length !== view.cells[0]?.length;
  const hasNewRules = drawing && drawing.rules !== view.drawing?.rules;
  const palette = hasNewRules ? runTask("palette", { rules: drawing.rules }) : null;
  updateView({
    drawing,
    cells,
    ...(view.step !== null && { step: null }),
    ...(isResized && { audit: null, cursor: null, zoom: 1 }),
    ...(palette && { hasInvalidRules: "error" in palette }),
    ...(palette && !("error" in palette) && { palette }),
  });
}

/** @param {Partial<typeof view>} changes */
function finishAudit(changes) {
  clearTimeout(progressTimer);
  updateView({ ...changes, isPending: false });
  queryElement("#design").ariaBusy = "false";
}

/** @param {number} timeoutSeconds */
export function runAudit(timeoutSeconds = DEFAULT_TIMEOUT_SECONDS) {
  const [project, request] = [getProject(), { source: getSource() }];
  /** The result of an earlier attempt, shown while the audit continues. */
  let partialResult = /** @type {typeof view.audit} */ (null);
  queryElement("#design").ariaBusy = "true";
  clearTimeout(progressTimer);
  const showProgress = () => updateView({ isPending: true, failure: null, audit: partialResult });
  progressTimer = setTimeout(showProgress, PROGRESS_DELAY_MS);

  const searchLevel = () => {
    const { cells } = view;
    /** @type {(response: TaskResponse<"audit">, isDone: boolean) => void} */
    const handleResponse = (response, isDone) => {
      const isSameSize =
        cells.length === view.cells.length && cells[0].length === view.cells[0].length;
      const keepsPartial = "error" in response && response.isTimeout;
      const changes =
        "error" in response
          ? { failure: response, audit: keepsPartial ? partialResult : null }
          : { failure: null, audit: (partialResult = response) };
      if (isDone) finishAudit({ ...changes, routeIndex: 0, step: null });
      else if (isSameSize) {
        const isPending = changes.audit?.report.status === "stopped";
        updateView({ ...changes, routeIndex: 0, step: null, isPending });
      }
    };
    runSearch("audit", request, handleResponse, timeoutSeconds);
  };

  if (!project.file) {
    if (view.levels.length + view.notes.length > 0) updateView({ levels: [], notes: [] });
    setDrawing(project);
    return searchLevel();
  }
  runSearch("open", request, (response, isDone) => {
    if (!isDone) return;
    const { levels, notes, drawing, levelError } =
      "error" in response
        ? { levels: [], notes: [], drawing: null, levelError: response.error }
        : response;
    updateView({ levels, notes, audit: null });
    setDrawing(drawing);
    if (levelError === null) searchLevel();
    else finishAudit({ failure: { error: levelError } });
  });
}
