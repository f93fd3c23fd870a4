// The text for the current replay time: the latest arrival and the queue.
/** @import { Side } from "#page/state.js" */
/** @import { Run } from "#page/replay.js" */
import { createElement, queryElement } from "#page/dom.js";
import { getVisibleLoss } from "#page/draw-replay.js";
import { formatCellName, formatNumber, getReplayText, localize } from "#page/language.js";
import { SUPERSEDED, getFateName, getOrderedQueue, getRun } from "#page/run.js";
import { replay, state, update, watchRuns } from "#page/state.js";

const QUEUE_ROW_COUNT = 6;

const SIDES = /** @type {const} */ (["pruned", "naive"]);

/**
 * @param {Run} run
 * @param {number} arrival
 */
function createArrivalCaption(run, arrival) {
  return [
    createElement(
      "b",
      { "data-fate": getFateName(run, arrival) },
      formatCellName(run.cellIndex[arrival]),
    ),
    ` · ${getReplayText(run.reached[arrival])} ${getReplayText(run.verdict[arrival])}`,
  ];
}

/** @param {Side} side */
function createFinalCaption(side) {
  const run = getRun(side);
  const count = replay.counts.find(({ rule }) => rule === side);
  const answer = count ? ` ${localize("page-answer")}: ${getReplayText(count.answer)}` : "";
  const result = createElement(
    "b",
    count?.wrong ? { class: "wrong" } : {},
    localize("page-finished") + answer,
  );
  if (run.cellIndex.length === 0) return [result];
  const lastCaption = createArrivalCaption(run, run.cellIndex.length - 1);
  return [
    result,
    createElement("br", {}),
    createElement("small", {}, localize("page-last-arrival"), " ", ...lastCaption),
  ];
}

/** @param {Side} side */
function createCaption(side) {
  const run = getRun(side);
  const arrival = state.time[side] - 1;
  if (arrival < 0) return [localize("page-not-started")];
  const isFinished = arrival === run.cellIndex.length - 1 && getVisibleLoss(side) < 0;
  return isFinished ? createFinalCaption(side) : createArrivalCaption(run, arrival);
}

/** @param {Side} side */
function createLongestCaption(side) {
  const run = getRun(side);
  let [longest, maxLength] = [-1, 0];
  for (let arrival = 0; arrival < run.cellIndex.length; arrival++) {
    const length =
      getReplayText(run.reached[arrival]).length + getReplayText(run.verdict[arrival]).length;
    if (length >= maxLength) [longest, maxLength] = [arrival, length];
  }
  return longest < 0 ? [] : createArrivalCaption(run, longest);
}

/**
 * Reserves the caption's height with hidden copies of the longest captions, to avoid layout shift.
 */
function reserveCaptionHeight() {
  const visibleSides = SIDES.filter((side) => side === "pruned" || state.view === "contrast");
  const longest = visibleSides.flatMap((side) => [
    createLongestCaption(side),
    createFinalCaption(side),
  ]);
  const copies = longest.map((parts) => createElement("p", {}, ...parts));
  for (const side of visibleSides) {
    queryElement(`#${side} .spacer`).replaceChildren(...copies.map((copy) => copy.cloneNode(true)));
  }
}

function renderCaptions() {
  for (const side of SIDES) {
    const caption = queryElement(`#${side} .caption-text`);
    caption.ariaLive = state.isPlaying ? "off" : "polite";
    caption.replaceChildren(...createCaption(side));
  }
}

/** @param {number} arrival */
function createQueueRow(arrival) {
  const run = getRun("pruned");
  const cellIndex = run.cellIndex[arrival];
  const isSuperseded = run.fate[arrival] === SUPERSEDED && run.rival[arrival] < state.time.pruned;
  const button = createElement(
    "button",
    { title: getReplayText(run.reached[arrival]), class: isSuperseded ? "superseded" : "" },
    createElement("b", {}, formatNumber(run.cost[arrival])),
    createElement(
      "span",
      {},
      formatCellName(cellIndex),
      " ",
      createElement("small", {}, getReplayText(replay.labels[run.label[arrival]].text)),
    ),
  );
  button.addEventListener("click", () =>
    update({ selection: { side: "pruned", cellIndex }, selectedArrival: arrival }),
  );
  return createElement("li", { "data-arrival": String(arrival) }, button);
}

function renderQueue() {
  if (state.view !== "search") return;
  const queue = getOrderedQueue(getRun("pruned"), state.time.pruned);
  const sizeText =
    queue.length > 0
      ? localize("page-queue-size", { count: formatNumber(queue.length) })
      : localize("page-queue-empty");
  queryElement("#queue-size").textContent = sizeText;
  queryElement("#queue").replaceChildren(...queue.slice(0, QUEUE_ROW_COUNT).map(createQueueRow));
}

export function initStatus() {
  watchRuns(["language", "view"], reserveCaptionHeight);
  watchRuns(["time", "language", "view", "isPlaying"], renderCaptions);
  watchRuns(["time", "language", "view"], renderQueue);
}
