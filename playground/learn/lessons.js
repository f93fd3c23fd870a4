// The three lessons. Each `title`, `text` and `task` is the ID of a message in `lessons.ftl`.

/**
 * @typedef {object} LessonStep
 * @property {string} title
 * @property {string} text It must stay true however the user edits the input.
 * @property {string} task
 * @property {"search" | "contrast"} view
 * @property {boolean} [colorsByLabel] Whether a cell shows its fewest breaks rather than its first
 *   arrival.
 * @property {"end" | "middle" | "later" | "loss"} stopPoint Where the replay pauses. `later` is the
 *   end, with a cell selected that was reached at several times.
 */

/** @typedef {{ title: string, problem: string, input: string, steps: LessonStep[] }} Lesson */

/** @type {Lesson} */
const wave = {
  title: "lessons-wave-title",
  problem: "maze",
  input: `7 11
11111011111
10001010001
10111111101
10100000101
11101111111
10001000101
11111011101
`,
  steps: [
    {
      title: "lessons-wave-spread-title",
      text: "lessons-wave-spread-text",
      task: "lessons-wave-spread-task",
      view: "search",
      stopPoint: "end",
    },
    {
      title: "lessons-wave-queue-title",
      text: "lessons-wave-queue-text",
      task: "lessons-wave-queue-task",
      view: "search",
      stopPoint: "middle",
    },
    {
      title: "lessons-wave-duplicates-title",
      text: "lessons-wave-duplicates-text",
      task: "lessons-wave-duplicates-task",
      view: "search",
      stopPoint: "later",
    },
    {
      title: "lessons-wave-visited-title",
      text: "lessons-wave-visited-text",
      task: "lessons-wave-visited-task",
      view: "contrast",
      stopPoint: "end",
    },
  ],
};

/** @type {Lesson} */
const walls = {
  title: "lessons-walls-title",
  problem: "walls",
  input: `7 10 1
0100000100
0101110100
0101000100
0001010100
1111010100
0000010110
0111000100
`,
  steps: [
    {
      title: "lessons-walls-failure-title",
      text: "lessons-walls-failure-text",
      task: "lessons-walls-failure-task",
      view: "contrast",
      stopPoint: "end",
    },
    {
      title: "lessons-walls-loss-title",
      text: "lessons-walls-loss-text",
      task: "lessons-walls-loss-task",
      view: "contrast",
      stopPoint: "loss",
    },
    {
      title: "lessons-walls-dominance-title",
      text: "lessons-walls-dominance-text",
      task: "lessons-walls-dominance-task",
      view: "search",
      colorsByLabel: true,
      stopPoint: "later",
    },
  ],
};

/** @type {Lesson} */
const speeds = {
  title: "lessons-speeds-title",
  problem: "jump",
  input: "13 2\n6\n10\n",
  steps: [
    {
      title: "lessons-speeds-failure-title",
      text: "lessons-speeds-failure-text",
      task: "lessons-speeds-failure-task",
      view: "contrast",
      stopPoint: "end",
    },
    {
      title: "lessons-speeds-loss-title",
      text: "lessons-speeds-loss-text",
      task: "lessons-speeds-loss-task",
      view: "contrast",
      stopPoint: "loss",
    },
    {
      title: "lessons-speeds-incomparable-title",
      text: "lessons-speeds-incomparable-text",
      task: "lessons-speeds-incomparable-task",
      view: "search",
      stopPoint: "end",
    },
  ],
};

/** By URL fragment. The last has no steps, and accepts any problem's input. */
export const LESSONS = {
  wave,
  walls,
  speeds,
  /** @type {Lesson} */
  input: {
    title: "lessons-input-title",
    problem: walls.problem,
    input: walls.input,
    steps: [],
  },
};
