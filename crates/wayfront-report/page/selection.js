// The card of the selected cell: its arrivals, or in a summary the statistics of its block.
/** @import { HeatMap, Run, CellIndex } from "#page/replay.js" */
import { createElement, queryElement } from "#page/dom.js";
import { formatCellName, formatNumber, getReplayText, localize } from "#page/language.js";
import { createLattice, getBlockSize } from "#page/lattice.js";
import { DISCARDED, findArrivals, getFateName, getRun } from "#page/run.js";
import { replay, state, update, watch } from "#page/state.js";

/**
 * @param {Run} run
 * @param {number} arrival
 */
function createArrivalRow(run, arrival) {
  const button = createElement(
    "button",
    { "data-arrival": String(arrival) },
    createElement(
      "span",
      { class: "reached", "data-fate": getFateName(run, arrival) },
      getReplayText(run.reached[arrival]),
    ),
    " ",
    createElement("span", { class: "verdict" }, getReplayText(run.verdict[arrival])),
  );
  button.addEventListener("click", () =>
    update({ selectedArrival: state.selectedArrival === arrival ? -1 : arrival }),
  );
  return createElement("li", {}, button);
}

/**
 * @param {number} first
 * @param {number} count
 * @param {number} limit
 */
function formatRange(first, count, limit) {
  const last = Math.min(first + count - 1, limit);
  return last > first ? `${first}–${last}` : String(first);
}

/** @param {CellIndex} cellIndex The first cell of the block. */
function formatBlockName(cellIndex) {
  const { layout } = replay;
  const [blockHeight, blockWidth] = getBlockSize();
  if (layout.kind === "line") {
    return localize("page-number", { number: formatRange(cellIndex, blockWidth, layout.last) });
  }
  if (layout.kind === "stones") {
    const lastStone = Math.min(cellIndex + blockWidth - 1, layout.count);
    return localize("page-stone", {
      number: formatRange(Math.max(1, cellIndex), blockWidth, lastStone),
    });
  }
  const { rows, columns } = layout;
  return localize("page-block", {
    rows: formatRange(Math.floor(cellIndex / columns), blockHeight, rows - 1),
    columns: formatRange(cellIndex % columns, blockWidth, columns - 1),
  });
}

/**
 * @param {HeatMap} heatMap
 * @param {CellIndex} cellIndex
 */
function describeBlock({ cost, kept, blocked, complete }, cellIndex) {
  const { getSlot } = createLattice(1, 1);
  const block = getSlot(cellIndex, -1);
  const [distance, count] = [cost[block], kept[block]].map(formatNumber);
  const statistics =
    cost[block] < 0
      ? localize(complete ? "page-unreached-block" : "page-unrecorded-block")
      : localize(complete ? "page-reached-block" : "page-partly-recorded-block", {
          distance,
          count,
        });
  const isOnRoute = replay.route.some((routeCell) => getSlot(routeCell, -1) === block);
  const route = isOnRoute ? [localize("page-block-on-route")] : [];
  return [...route, statistics, localize("page-blocked-percent", { percent: blocked[block] })].join(
    " ",
  );
}

/** @returns {{ title: string, note: string, rows?: HTMLElement[] }} */
function describeSelection() {
  if (!state.selection) {
    return {
      title: localize("page-select-cell"),
      note: localize(replay.heat ? "page-select-block-hint" : "page-select-cell-hint"),
    };
  }
  const { side, cellIndex } = state.selection;
  if (replay.heat) {
    return { title: formatBlockName(cellIndex), note: describeBlock(replay.heat, cellIndex) };
  }
  const run = getRun(side);
  const arrivals = findArrivals(run, cellIndex);
  const discarded = arrivals.filter((arrival) => run.fate[arrival] === DISCARDED).length;
  const kept = arrivals.length - discarded;
  const ruleName = localize(side === "naive" ? "page-naive" : "page-pruned");
  return {
    title: formatCellName(cellIndex) + (state.view === "contrast" ? ` · ${ruleName}` : ""),
    note:
      arrivals.length > 0
        ? localize("page-arrival-counts", { kept, discarded })
        : localize("page-no-arrivals"),
    rows: arrivals.map((arrival) => createArrivalRow(run, arrival)),
  };
}

function renderSelection() {
  const { title, note, rows = [] } = describeSelection();
  queryElement("#selection-card").classList.toggle("selected", state.selection !== null);
  queryElement("#selection").textContent = title;
  queryElement("#selection-note").textContent = note;
  queryElement("#arrivals").replaceChildren();
  for (const row of rows) queryElement("#arrivals").append(row);
}

function updateArrivalRows() {
  const time = state.time[state.selection?.side ?? "pruned"];
  for (const button of queryElement("#arrivals").querySelectorAll("button")) {
    const arrival = Number(button.dataset.arrival);
    button.classList.toggle("later", arrival >= time);
    button.ariaPressed = String(arrival === state.selectedArrival);
  }
}

/** Scrolls the card, but not the page, to the selected arrival. */
function scrollToSelectedArrival() {
  const card = queryElement("#selection-card");
  const row = card.querySelector('[aria-pressed="true"]')?.getBoundingClientRect();
  if (row) card.scrollTop += Math.max(0, row.bottom - card.getBoundingClientRect().bottom + 8);
}

/**
 * Scrolls the card into view after a selection. On a phone the card is fixed to the bottom of the
 * viewport, so the page scrolls until it does not cover the selected cell.
 * @param {number} cellBottom The bottom edge of the selected cell, in viewport pixels.
 */
export function scrollCardIntoView(cellBottom = 0) {
  const card = queryElement("#selection-card");
  if (getComputedStyle(card).position === "fixed") {
    scrollBy(0, Math.max(0, cellBottom - card.getBoundingClientRect().top));
  } else {
    queryElement("#selection").scrollIntoView({ block: "nearest" });
  }
}

export function initSelection() {
  queryElement("#clear-selection").addEventListener("click", () =>
    update({ selection: null, selectedArrival: -1 }),
  );
  watch(["selection", "language", "view"], renderSelection);
  watch(["selection", "language", "view", "time", "selectedArrival"], updateArrivalRows);
  watch(["selection"], () => (queryElement("#selection-card").scrollTop = 0));
  watch(["selectedArrival"], scrollToSelectedArrival);
}
