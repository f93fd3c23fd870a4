// The Learn page: a lesson beside the replay of its input.
/** @import { TaskResponse } from "../messages.js" */
/** @import { Lesson } from "./lessons.js" */
import { queryElement, queryElementAs } from "#page/dom.js";
import { initReplayView } from "#page/init.js";
import { getReplayText, localize } from "#page/language.js";
import { readStorage, writeStorage } from "#page/preferences.js";
import { loadReplay, replay, state, update, watch } from "#page/state.js";
import { unpackReplay } from "#page/unpack.js";
import { runTask } from "../engine.js";
import { createMessage } from "../language.js";
import { PROGRESS_DELAY_MS, runSearch } from "../search.js";
import { initEditing, setEditableInput } from "./editing.js";
import { serializeInput, toEditableInput } from "./inputs.js";
import { LESSONS } from "./lessons.js";
import { seekToStopPoint } from "./stop-points.js";

/** @typedef {keyof typeof LESSONS} LessonName */

const LESSON_NAMES = /** @type {LessonName[]} */ (Object.keys(LESSONS));

const inputField = queryElementAs("#input-text", HTMLTextAreaElement);
const problemMenu = queryElementAs("#problem-name", HTMLSelectElement);
const problemsResponse = runTask("problems", {});
const problems = "error" in problemsResponse ? [] : problemsResponse;

/** The user's input and current step in each lesson. */
const progress = new Map(
  LESSON_NAMES.map((name) => [name, { ...LESSONS[name], name, stepIndex: 0 }]),
);
const customLesson = progress.get("input");
const [problemKey, inputKey] = ["wayfront.problem", "wayfront.input"];
const storedProblem = problems.find(({ name }) => name === readStorage(problemKey));
if (customLesson && storedProblem) {
  [customLesson.problem, customLesson.input] = [storedProblem.name, readStorage(inputKey) ?? ""];
}
let lesson = /** @type {Lesson & { name: LessonName, stepIndex: number }} */ (progress.get("wave"));
/** @type {(() => Node)[]} */
let messageFactories = [];
let isViewInitialized = false;
let progressTimer = 0;

/**
 * @param {string} name
 * @returns {name is LessonName}
 */
export function isLesson(name) {
  return LESSON_NAMES.some((lessonName) => lessonName === name);
}

function renderLesson() {
  const { title, steps, stepIndex } = lesson;
  queryElement("#lesson-title").textContent = localize(title);
  queryElement("#learn-messages").replaceChildren(...messageFactories.map((create) => create()));
  queryElement("#lesson-step").hidden = steps.length === 0;
  queryElement("#problem-choice").hidden = steps.length > 0;
  if (steps.length === 0) return;
  for (const part of /** @type {const} */ (["title", "text", "task"])) {
    queryElement(`#lesson-step-${part}`).textContent = localize(steps[stepIndex][part]);
  }
  queryElement("#lesson-step-count").textContent = `${stepIndex + 1} / ${steps.length}`;
  queryElement("#lesson-step-back").ariaDisabled = String(stepIndex === 0);
  queryElement("#lesson-step-next").textContent = localize(
    stepIndex + 1 < steps.length ? "playground-next" : "playground-next-lesson",
  );
}

function renderNaiveAnswer() {
  const naive = replay.counts.find(({ rule }) => rule === "naive");
  const sentence = naive?.complete
    ? localize(naive.wrong ? "playground-naive-wrong" : "playground-naive-correct", {
        answer: getReplayText(naive.answer),
      })
    : "";
  queryElement("#naive-answer").textContent = sentence;
  queryElement("#naive-answer").className = naive?.wrong ? "wrong" : "muted";
}

/** @param {"open" | "pointer" | "key"} trigger */
function applyLessonStep(trigger) {
  const step = lesson.steps.at(lesson.stepIndex);
  if (trigger === "open" && replay.runs) {
    update({ view: step?.view ?? "search", colorsByLabel: step?.colorsByLabel ?? false });
  }
  seekToStopPoint(step?.stopPoint ?? "end");
}

/** @param {"open" | "pointer" | "key"} trigger */
function explainInput(trigger) {
  const requestedLesson = lesson;
  const { problem, input } = requestedLesson;
  if (requestedLesson === customLesson && input && writeStorage(inputKey, input)) {
    writeStorage(problemKey, problem);
  }
  queryElement("#learn").ariaBusy = "true";
  clearTimeout(progressTimer);
  progressTimer = setTimeout(() => {
    messageFactories = [() => createMessage("note", localize("playground-searching"))];
    renderLesson();
  }, PROGRESS_DELAY_MS);

  /** @type {(response: TaskResponse<"explain">, isDone: boolean) => void} */
  const handleResponse = (response, isDone) => {
    if (requestedLesson !== lesson) return;
    const packedReplay = "error" in response ? null : response.replayData;
    if (packedReplay) {
      const { selection } = state;
      queryElement("#learn").classList.remove("empty");
      loadReplay(unpackReplay(packedReplay));
      if (!isViewInitialized) {
        isViewInitialized = true;
        initReplayView();
        watch(["language"], renderNaiveAnswer);
      }
      applyLessonStep(trigger);
      if (trigger === "key") update({ selection });
    }
    if (!isDone) return;
    clearTimeout(progressTimer);
    if ("error" in response) messageFactories = [() => createMessage("error", response.error)];
    else if (!packedReplay) {
      messageFactories = [() => createMessage("error", localize("playground-out-of-memory"))];
    } else messageFactories = response.notes.map((note) => () => createMessage("note", note));
    setEditableInput(
      packedReplay && "resourceLimit" in response
        ? toEditableInput(replay, response.resourceLimit)
        : null,
    );
    // Hide the previous replay, which could be mistaken for that of this input.
    queryElement("#learn").classList.toggle("empty", !packedReplay);
    queryElement("#learn").ariaBusy = "false";
    renderLesson();
  };
  runSearch("explain", { problem, input }, handleResponse);
}

/** @param {string} input */
function replaceInput(input) {
  lesson.input = input;
  if (inputField.value !== input) inputField.value = input;
  setEditableInput(null);
  explainInput("open");
}

/** @param {1 | -1} direction */
function changeStep(direction) {
  const stepIndex = lesson.stepIndex + direction;
  if (stepIndex === lesson.steps.length) {
    location.hash = LESSON_NAMES[LESSON_NAMES.indexOf(lesson.name) + 1];
  }
  if (!lesson.steps[stepIndex]) return;
  lesson.stepIndex = stepIndex;
  renderLesson();
  if (isViewInitialized) applyLessonStep("open");
}

/** @param {string} problem */
function getExample(problem) {
  const original = LESSONS[lesson.name];
  if (problem === original.problem) return original.input;
  return problems.find(({ name }) => name === problem)?.example ?? "";
}

problemMenu.append(...problems.map(({ name, number }) => new Option(`${name} (${number})`, name)));
problemMenu.addEventListener("change", () => {
  // Keep input that was pasted before the problem was selected.
  const isExample = lesson.input === getExample(lesson.problem) || lesson.input.trim() === "";
  lesson.problem = problemMenu.value;
  replaceInput(isExample ? getExample(problemMenu.value) : lesson.input);
});
inputField.addEventListener("input", () => replaceInput(inputField.value));
queryElement("#learn-reset").addEventListener("click", () =>
  replaceInput(getExample(lesson.problem)),
);
queryElement("#lesson-step-back").addEventListener("click", () => changeStep(-1));
queryElement("#lesson-step-next").addEventListener("click", () => changeStep(1));
initEditing((editableInput, isByKey) => {
  inputField.value = lesson.input = serializeInput(editableInput);
  explainInput(isByKey ? "key" : "pointer");
});
watch(["language"], renderLesson);

/** @param {LessonName} name */
export function openLearn(name) {
  lesson = progress.get(name) ?? lesson;
  problemMenu.value = lesson.problem;
  queryElementAs("#input-details", HTMLDetailsElement).open = lesson.steps.length === 0;
  messageFactories = [];
  renderLesson();
  replaceInput(lesson.input);
}
