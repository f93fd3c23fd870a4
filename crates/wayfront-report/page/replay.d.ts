// The data that `wayfront explain` embeds in the page as JSON, after `unpack.js` has decoded it.
// The page only draws it: Rust runs the searches and formats every sentence about them.

/** An index into `Replay.texts[language]`. */
export type TextIndex = number;
/** A row-major cell index, a stone's number, or a position on the number line. */
export type CellIndex = number;
export type Language = "en" | "ko";

export interface Replay {
  lang: Language;
  texts: Record<Language, string[]>;
  /** The problem's name, or "route". */
  problem: string;
  /** The problem's display name. */
  title: TextIndex;
  /** The input's file name, as the user gave it. */
  source: string;
  /** The problem statement. */
  question: TextIndex;
  /** The answer, as a sentence. */
  answer: TextIndex;
  /** The findings of `check` about the user's program. Null for other commands. */
  mistake: Finding[] | null;
  /** Paragraphs that define the state and prove the answer optimal. */
  why: TextIndex[];
  /** Notes on omitted data. */
  notes: TextIndex[];
  layout: Grid | Stones | Line;
  labels: Label[];
  /** What `Label.short` means, such as "breaks used". Null if states have no labels. */
  labelName: TextIndex | null;
  /** The best route, start first. Empty if there is none; downsampled if it is very long. */
  route: CellIndex[];
  /** The events on a level's route, in order. */
  events: RouteEvent[];
  /** Naive, full and pruned, in that order. Naive is omitted if `contrast.texts` is empty. */
  counts: RuleCount[];
  curve: Curve | null;
  contrast: Contrast;
  /** Exactly one of `runs` and `heat` is non-null. */
  runs: { pruned: Run; naive: Run } | null;
  heat: HeatMap | null;
}

/** Such as "likely cause" and that cause. The label may be empty. */
export interface Finding {
  label: TextIndex;
  text: TextIndex;
}

export interface RouteEvent {
  /** The number of moves made when the event ends. */
  step: number;
  text: TextIndex;
}

export interface Grid {
  kind: "grid";
  rows: number;
  columns: number;
  tiles: Tile[];
  /** An index into `tiles` for each cell. Empty in a summary. */
  cells: number[];
  starts: CellIndex[];
  goals: CellIndex[];
  /** The cells that portals lead to. */
  exits: CellIndex[];
}

export interface Tile {
  /** `wall` may be broken and `solid` may not. */
  kind:
    | "open"
    | "wall"
    | "solid"
    | "rough"
    | "door"
    | "item"
    | "hazard"
    | "source"
    | "box"
    | "target"
    | "portal"
    | "switch"
    | "fragile"
    | "ladder"
    | "ice"
    | "directed";
  /** The cell's text, often empty. User input. */
  glyph: string;
  name: TextIndex;
}

/** Stones 1 to `count`, drawn against speeds. */
export interface Stones {
  kind: "stones";
  count: number;
  /** Empty in a summary. */
  banned: CellIndex[];
}

/** The numbers from 0 to `last`. */
export interface Line {
  kind: "line";
  last: number;
  start: CellIndex;
  goal: CellIndex;
}

/** The part of a state other than its cell. */
export interface Label {
  /** A few characters for the corner of a cell, such as "2" or "ab". It may come from the user. */
  short: string;
  /** In words, such as "2 breaks". */
  text: TextIndex;
  /** Lower is better. */
  rank: number;
  /** The row on which `Stones` draws it. Otherwise 0. */
  speed: number;
  /** Whether the state belongs to the fire rather than the player. */
  fire: boolean;
}

/** A recorded search in columnar form, with one entry per arrival. Time t shows the first t. */
export interface Run {
  cellIndex: CellIndex[];
  label: number[];
  cost: number[];
  /** The parent arrival, or -1. */
  parent: number[];
  /** 0 discarded, 1 kept and never taken from the queue, 2 superseded, 3 expanded, 4 the goal. */
  fate: number[];
  /** For fates 0 and 2, the dominating arrival. Otherwise the one that `verdict` names, or -1. */
  rival: number[];
  /** The time at which it was dequeued, or -1. */
  dequeueTime: number[];
  /** The number of arrivals dequeued before it, or -1 if it was never dequeued. */
  dequeueOrder: number[];
  /** "Reached at step 9 with 1 break." */
  reached: TextIndex[];
  /** "Kept: the first arrival here." */
  verdict: TextIndex[];
  /** Each layer in order: the time at which it is complete, and a name such as "Step 4". */
  layers: { end: number; name: TextIndex }[];
  /** The arrival that ends its best route, or -1. */
  goal: number;
}

export interface RuleCount {
  rule: "naive" | "full" | "pruned";
  /** The number of arrivals kept. */
  states: number;
  /** False if the search hit a limit, in which case `states` is a lower bound. */
  complete: boolean;
  /** Its answer in a word or two. */
  answer: TextIndex;
  wrong: boolean;
}

/** The answer for each amount of budget used, in ascending order of the amount. */
export interface Curve {
  points: [used: number, answer: number][];
  usedName: TextIndex;
  answerName: TextIndex;
}

export interface Contrast {
  /** What the naive rule does on this input: a paragraph each. Empty after another mistake. */
  texts: TextIndex[];
  /** Null if the naive rule gives the same answer, or if that is unknown. */
  loss: Loss | null;
}

export interface Loss {
  cellIndex: CellIndex;
  /** The wrongly discarded arrival in `runs.naive`; -1 in a summary. */
  naive: number;
  /** The matching kept arrival in `runs.pruned`, or -1. */
  pruned: number;
  /** Its continuation from its own cell to the goal. */
  onward: { cellIndex: CellIndex[]; label: number[] };
}

/** A summary: cells aggregated in blocks, in row-major order. Stones and lines have one row. */
export interface HeatMap {
  rows: number;
  columns: number;
  /** The size of a block in cells. A line's first block begins at 0. */
  block: [rows: number, columns: number];
  /** False if the recording stops before the search is over. */
  complete: boolean;
  /** The minimum cost in each block, or -1 if no arrival was recorded there. */
  cost: number[];
  /** The arrivals kept in each block. */
  kept: number[];
  /** The percentage of each block that is wall or banned. */
  blocked: number[];
}
