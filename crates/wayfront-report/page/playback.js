// Playback controls: play, step and seek.
import { clamp, createElement, queryElement, queryElementAs } from "#page/dom.js";
import { formatNumber, getReplayText, localize } from "#page/language.js";
import { getRun, scheduleNaiveRun } from "#page/run.js";
import { memoizePerReplay, replay, state, update, watchRuns } from "#page/state.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 16];
/** The duration of a replay at 1×, unless its rate would be below the minimum. */
const REPLAY_SECONDS = 30;
const MIN_ARRIVALS_PER_SECOND = 3;

const speedMenu = queryElementAs("#speed", HTMLSelectElement);
const scrubber = queryElementAs("#scrub", HTMLInputElement);
export const getEndTime = () => replay.runs?.pruned.cellIndex.length ?? 0;

const getNaiveSchedule = memoizePerReplay(() => (replay.runs ? scheduleNaiveRun(replay.runs) : []));
let animationFrameId = 0;

/**
 * The times of both runs when the pruned run is at `prunedTime`.
 * @param {number} prunedTime
 */
export function getRunTimes(prunedTime) {
  const pruned = clamp(prunedTime, 0, getEndTime());
  const naiveEndTime = getRun("naive").cellIndex.length;
  if (state.view !== "contrast" || pruned === getEndTime()) {
    return { pruned, naive: naiveEndTime };
  }
  const firstPending = getNaiveSchedule().findIndex((dueTime) => dueTime > pruned);
  return { pruned, naive: firstPending < 0 ? naiveEndTime : firstPending };
}

/** @param {number} time */
export function seek(time) {
  update({ time: getRunTimes(time), isPlaying: false, selectedArrival: -1 });
}

/** @param {1 | -1} direction */
export function stepArrival(direction) {
  seek(state.time.pruned + direction);
}

/** @param {1 | -1} direction */
export function stepLayer(direction) {
  const now = state.time.pruned;
  const layerEnds = getRun("pruned").layers.map(({ end }) => end);
  if (direction > 0) seek(layerEnds.find((end) => end > now) ?? getEndTime());
  else seek(layerEnds.findLast((end) => end < now) ?? 0);
}

/** @param {1 | -1} direction */
export function changeSpeed(direction) {
  speedMenu.selectedIndex = clamp(speedMenu.selectedIndex + direction, 0, SPEEDS.length - 1);
}

export function togglePlayback() {
  cancelAnimationFrame(animationFrameId);
  if (state.isPlaying) return update({ isPlaying: false });
  let time = state.time.pruned === getEndTime() ? 0 : state.time.pruned;
  let previousTimestamp = performance.now();
  const arrivalsPerSecond = Math.max(MIN_ARRIVALS_PER_SECOND, getEndTime() / REPLAY_SECONDS);
  const advanceFrame = () => {
    if (!state.isPlaying) return;
    const now = performance.now();
    // Cap the frame interval, so that a hidden tab resumes where it stopped.
    time +=
      Math.min(0.25, (now - previousTimestamp) / 1000) *
      arrivalsPerSecond *
      Number(speedMenu.value);
    previousTimestamp = now;
    if (time >= getEndTime()) return seek(getEndTime());
    if (Math.floor(time) !== state.time.pruned) update({ time: getRunTimes(Math.floor(time)) });
    animationFrameId = requestAnimationFrame(advanceFrame);
  };
  update({ time: getRunTimes(time), isPlaying: true, selectedArrival: -1 });
  advanceFrame();
}

function renderProgress() {
  const time = state.time.pruned;
  const layer = time > 0 ? getRun("pruned").layers.find(({ end }) => end >= time) : undefined;
  const name = layer ? getReplayText(layer.name) : "";
  const count = `${formatNumber(time)} / ${formatNumber(getEndTime())}`;
  queryElement("#progress").replaceChildren(
    createElement("b", {}, name),
    " ",
    createElement("span", { class: "muted" }, count),
  );
  scrubber.max = String(getEndTime());
  scrubber.value = String(time);
  scrubber.ariaValueText = `${name} ${count}`;
  const messageId = state.isPlaying
    ? "page-pause"
    : time === getEndTime()
      ? "page-replay"
      : "page-play";
  // Replacing the text node during a click drops the click in some browsers.
  if (queryElement("#play").textContent !== localize(messageId)) {
    queryElement("#play").textContent = localize(messageId);
  }
}

export function initPlayback() {
  speedMenu.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
  speedMenu.value = "1";
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  queryElement("#play").addEventListener("click", togglePlayback);
  queryElement("#back").addEventListener("click", () => stepArrival(-1));
  queryElement("#forward").addEventListener("click", () => stepArrival(1));
  queryElement("#layer-back").addEventListener("click", () => stepLayer(-1));
  queryElement("#layer-forward").addEventListener("click", () => stepLayer(1));
  watchRuns(["time", "isPlaying", "language"], renderProgress);
}
