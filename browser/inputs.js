// Inputs for the browser tests and benchmarks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./harness.js";

export function readExample(name) {
  return readFileSync(join(ROOT, "examples", name), "utf8");
}

export const PROBLEMS = {
  maze: readExample("maze.txt"),
  walls: readExample("walls.txt"),
  "one-wall": "3 5\n01000\n01011\n00010\n",
  jump: readExample("jump.txt"),
  coins: readExample("coins.txt"),
  "night-walls": "3 5 2\n01000\n01011\n00110\n",
  horse: "1\n5 4\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 1 1\n0 0 0 1 0\n",
  "fewest-walls": "5 3\n01100\n01111\n00110\n",
  keys: "4 7\na..0.A1\n.##.###\n.b#.B..\n.......\n",
  spread: "6 4\n1 -1 0 0 0 0\n0 -1 0 0 0 0\n0 0 0 0 -1 0\n0 0 0 0 -1 1\n",
  fire: "5 7\n#######\n#F....#\n#.##..#\n#..J...\n#######\n",
  "hide-and-seek": "5 17\n",
};

/** A deterministic square input for `walls`, in which a third of the cells are walls. */
export function generateWallsInput(sideLength, breaks) {
  let seed = 1;
  const generateCell = (row, column) => {
    seed = (seed * 48271) % 2147483647;
    const isEndpoint = row === column && (row === 0 || row === sideLength - 1);
    return !isEndpoint && seed % 3 === 0 ? 1 : 0;
  };
  const rows = Array.from({ length: sideLength }, (_, row) =>
    Array.from({ length: sideLength }, (_, column) => generateCell(row, column)).join(""),
  );
  return `${sideLength} ${sideLength} ${breaks}\n${rows.join("\n")}\n`;
}
