// The requests to `wayfront-web`, and its responses.
import type { Language, Tile } from "#page/replay.js";

export type Localized<T> = Record<Language, T>;
export type Cell = [row: number, column: number];

export interface Source {
  /** The map's name among `files`. */
  name: string;
  /** The map and the files that it references, in Base64. */
  files: Record<string, string>;
  rules: string;
  /** The index of one of the file's levels. */
  level: number;
}

/** The request and response types of each task. */
export interface Tasks {
  problems: [object, { name: string; number: number; example: string }[]];
  explain: [{ problem: string; input: string }, ExplainResponse];
  palette: [{ rules: string }, Palette];
  setRule: [{ rules: string; rule: string; on: boolean }, { rules: string }];
  open: [{ source: Source }, OpenResponse];
  guess: [{ source: Source }, { rules: string }];
  audit: [{ source: Source }, AuditResponse];
}

export type Task = keyof Tasks;
export type TaskResponse<T extends Task> = Tasks[T][1] | Failure;

export interface LocalizedError extends Localized<string> {
  /** Whether the text mentions a command-line option, which the playground lacks. */
  namesOption?: boolean;
}

export interface Failure {
  error: LocalizedError;
  /** Whether the page terminated the search at its timeout. */
  isTimeout?: boolean;
}

export interface ExplainResponse {
  /** A packed `Replay`. Null if the search hit a limit. */
  replayData: object | null;
  isFinal: boolean;
  /** The input's K. */
  resourceLimit: number | null;
  notes: Localized<string>[];
}

export interface Palette {
  /** The level's own tiles, and then every mechanic. */
  tiles: PaletteTile[];
  /** Which rules of the whole level are on. */
  rules: [name: string, isOn: boolean][];
}

export interface PaletteTile {
  /** Its character in the map. */
  name: string;
  kind: Tile["kind"];
  text: Localized<string>;
  start: boolean;
  goal: boolean;
  target: boolean;
  mechanic: string | null;
  /** The rules with this tile added, if they lack it. */
  rules: string | null;
}

/** A text map with one character to a cell, and its rules. */
export interface Drawing {
  map: string;
  rules: string;
  /** A cell that no single tile can represent. If set, the drawing is read-only. */
  inexact?: Cell | null;
}

export interface OpenResponse {
  levels: string[];
  notes: Localized<string>[];
  /** Why the level is invalid. Its drawing may still be available. */
  levelError: LocalizedError | null;
  drawing: Drawing | null;
}

export interface AuditResponse {
  /** As `wayfront audit --json` prints it. */
  report: {
    status: "ok" | "softlock" | "unsolvable" | "stopped";
    diagnosis?: { barriers: Cell[] };
  };
  /** The headline, and then the details. */
  verdict: Localized<string[]>;
  notes: Localized<string>[];
  /** What makes the search large, if it was stopped. */
  advice: Localized<string[]> | null;
  /** Routes that show a defect come first. */
  routes: Route[];
  /** For a level that cannot be won, a `1` for each cell that can be reached. */
  reached: string | null;
  /** Whether a search without a state limit would give the same result. */
  isFinal: boolean;
  /** Whether the diagnosis was skipped, as the request's `skipsDiagnosis` allows. */
  lacksDiagnosis: boolean;
}

export interface Route {
  kind: "softlock" | "besides" | "best" | "remedy";
  path: Cell[];
  events: { step: number; cell: Cell; to?: Cell; action: string }[];
  lines: Localized<{ step: number; last_step: number; text: string }[]>;
  /** Each budget, and its amount after every step, the start included. */
  budgetAmounts: [budget: string, amounts: number[]][];
}
