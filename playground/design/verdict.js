// The audit's verdict, and stepping along its routes.
import { clamp, createElement, queryElement, queryElementAs } from "#page/dom.js";
import { localize } from "#page/language.js";
import { state, watch } from "#page/state.js";
import { createMessage } from "../language.js";
import { runAudit } from "./audit.js";
import { getProject } from "./project.js";
import { getSelectedRoute, updateView, view, watchView } from "./view.js";

const EXTENDED_TIMEOUT_SECONDS = 120;
/** The maximum number of events listed, centered on the current step. */
const MAX_LISTED_EVENTS = 60;

const ROUTE_MESSAGE_IDS = {
  softlock: "playground-softlock-route",
  besides: "playground-unlimited-supply-route",
  best: "playground-best-route",
  remedy: "playground-remedy-route",
};

const routeMenu = queryElementAs("#routes", HTMLSelectElement);
const slider = queryElementAs("#step", HTMLInputElement);

function getHeadline() {
  const { audit, failure, isPending } = view;
  const best = audit?.routes.find(({ kind }) => kind === "best");
  /** @param {string} statusText Follows the best route's length, if a route was found. */
  const formatUnfinished = (statusText) =>
    best
      ? `${localize("playground-can-be-won", { steps: best.path.length - 1 })} ${statusText}`
      : statusText;
  // The verdict is final, though the search may continue for a cheaper route or a remedy.
  if (audit && audit.report.status !== "stopped") {
    return { status: audit.report.status, line: audit.verdict[state.language][0] };
  }
  if (isPending) {
    return { status: "searching", line: formatUnfinished(localize("playground-searching")) };
  }
  if (failure && !failure.isTimeout) {
    return { status: "error", line: failure.error[state.language].split("\n")[0] };
  }
  if (failure || audit) {
    return { status: "stopped", line: formatUnfinished(localize("playground-no-verdict")) };
  }
  return { status: "searching", line: "" };
}

function renderVerdict() {
  const { audit, failure, isPending } = view;
  const { status, line } = getHeadline();
  queryElement("#headline").dataset.status = status;
  queryElement("#headline").textContent = queryElement("#headline").title = line;
  // Events are listed separately.
  const events = new Set(
    audit?.routes.flatMap(({ lines }) => lines[state.language].map((event) => event.text)),
  );
  const details =
    status === "searching" || !audit
      ? []
      : [...audit.verdict[state.language].slice(1), ...(audit.advice?.[state.language] ?? [])];
  queryElement("#verdict").replaceChildren(
    ...(failure ? [createMessage(failure.isTimeout ? "note" : "error", failure.error)] : []),
    ...(failure?.error.namesOption && getProject().file
      ? [createMessage("note", localize("playground-no-options"))]
      : []),
    ...(status === "stopped" && !failure
      ? [createMessage("note", localize("playground-out-of-memory"))]
      : []),
    ...details.filter((line) => !events.has(line)).map((line) => createElement("p", {}, line)),
    ...(audit?.notes ?? view.notes).map((note) => createMessage("note", note)),
    ...(isPending && status !== "searching"
      ? [createMessage("note", localize("playground-searching"))]
      : []),
  );
  queryElement("#extend-timeout").hidden = !failure?.isTimeout;

  const routes = audit?.routes ?? [];
  queryElement("#stepper").classList.toggle("idle", routes.length === 0);
  routeMenu.replaceChildren(
    ...routes.map(({ kind }) => new Option(localize(ROUTE_MESSAGE_IDS[kind]))),
  );
  routeMenu.selectedIndex = view.routeIndex;
}

function renderStep() {
  const route = getSelectedRoute();
  const lastStep = (route?.path.length ?? 1) - 1;
  const step = view.step ?? lastStep;
  slider.max = String(lastStep);
  slider.value = String(step);
  const amountTexts =
    route?.budgetAmounts.map(([budget, amounts]) => ` · ${budget} ${amounts[step]}`) ?? [];
  slider.ariaValueText = queryElement("#step-status").textContent =
    localize("playground-step-of", { step, total: lastStep }) + amountTexts.join("");

  const lines = route?.lines[state.language] ?? [];
  const currentIndex = view.step === null ? 0 : lines.findLastIndex((line) => line.step <= step);
  const firstIndex = clamp(
    currentIndex - MAX_LISTED_EVENTS / 2,
    0,
    Math.max(0, lines.length - MAX_LISTED_EVENTS),
  );
  const hadFocus = queryElement("#steps").contains(document.activeElement);
  const rows = lines.slice(firstIndex, firstIndex + MAX_LISTED_EVENTS).map((line) => {
    const isCurrent = view.step !== null && line.step <= step && step <= line.last_step;
    const button = createElement("button", { "aria-pressed": String(isCurrent) }, line.text);
    button.addEventListener("click", () => updateView({ step: line.last_step }));
    return createElement("li", {}, button);
  });
  const remainingCount = lines.length - firstIndex - rows.length;
  if (remainingCount > 0) {
    rows.push(
      createElement(
        "li",
        { class: "muted" },
        localize("playground-more-events", { count: remainingCount }),
      ),
    );
  }
  const list = queryElement("#steps");
  list.replaceChildren(...rows);
  const currentRow = view.step === null ? null : list.querySelector('[aria-pressed="true"]');
  if (!(currentRow instanceof HTMLElement)) return;
  list.scrollTop = currentRow.offsetTop - list.clientHeight / 2;
  if (hadFocus) currentRow.focus({ preventScroll: true });
}

/** @param {1 | -1} direction */
function changeStep(direction) {
  const lastStep = Number(slider.max);
  // From the initial view, stepping forward begins at the start.
  const from = view.step ?? (direction > 0 ? -1 : lastStep + 1);
  updateView({ step: clamp(from + direction, 0, lastStep) });
}

export function initVerdict() {
  routeMenu.addEventListener("change", () =>
    updateView({ routeIndex: routeMenu.selectedIndex, step: null }),
  );
  slider.addEventListener("input", () => updateView({ step: slider.valueAsNumber }));
  queryElement("#step-back").addEventListener("click", () => changeStep(-1));
  queryElement("#step-forward").addEventListener("click", () => changeStep(1));
  queryElement("#extend-timeout").addEventListener("click", () =>
    runAudit(EXTENDED_TIMEOUT_SECONDS),
  );
  const renderNotice = () =>
    queryElement("#notice").replaceChildren(...(view.notice ? [view.notice()] : []));
  watchView(["notice"], renderNotice);
  watchView(["audit", "failure", "isPending"], renderVerdict);
  watchView(["audit", "routeIndex", "step"], renderStep);
  watch(["language"], () =>
    [renderNotice, renderVerdict, renderStep].forEach((render) => render()),
  );
}
