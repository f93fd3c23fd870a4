// Tests of what the board draws.
import assert from "node:assert/strict";
import { test } from "node:test";
import { getExplanation, withPage } from "./assertions.js";
import { explainProblem, explainLevel } from "./harness.js";
import { PROBLEMS, readExample } from "./inputs.js";
import { recordDrawCalls, dispatchClick, seekTo, getText } from "./page-helpers.js";

const getDistance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Separates the axis labels from the other texts, and assigns those a "row,column" cell. */
function readGrid({ texts }) {
  const [left, top] = ["x", "y"].map((axis) => Math.min(...texts.map((text) => text[axis])));
  const [rows, columns] = [texts.filter(({ x }) => x === left), texts.filter(({ y }) => y === top)];
  const findNearest = (names, axis, point) =>
    names.toSorted((a, b) => Math.abs(a[axis] - point[axis]) - Math.abs(b[axis] - point[axis]))[0];
  const getCell = (point) =>
    `${findNearest(rows, "y", point).text},${findNearest(columns, "x", point).text}`;
  const inside = texts.filter(({ x, y }) => x > left && y > top);
  const getTexts = (align) =>
    inside.filter((text) => text.align === align).map((text) => ({ ...text, cell: getCell(text) }));
  return { cellOf: getCell, numbers: getTexts("center"), corners: getTexts("right") };
}

test("a route that doubles back has arrows each way, in lanes of their own", async () => {
  await withPage(explainProblem("keys", "1 6\na..0A1\n"), async (page) => {
    const { arrows } = await recordDrawCalls(page);
    const directions = arrows.map(([tip, tail]) => (tip.x > tail.x ? ">" : "<"));
    assert.equal(directions.join(""), "<<<>>>>>");
    assert.ok(arrows[4][0].y - arrows[1][0].y > 10);
  });
});

test("a route that doubles back keeps every number", async () => {
  await withPage(explainLevel("levels/dungeon"), async (page) => {
    const { numbers } = readGrid(await recordDrawCalls(page));
    const getCellTexts = (expectedCell) =>
      numbers.filter(({ cell }) => cell === expectedCell).map(({ text }) => text);
    const detour = ["5,2", "5,3", "4,3", "3,3", "5,4"].map(getCellTexts);
    assert.deepEqual(detour, [["5"], ["6", "10"], ["7", "9"], ["8"], ["11"]]);
    for (const label of numbers) {
      assert.ok(numbers.every((other) => other === label || getDistance(label, other) > 12));
    }
  });
});

test("a level's events are listed, and each seeks to its time", async () => {
  await withPage(explainLevel("levels/dungeon"), async (page) => {
    const rows = page.locator("#events button");
    assert.equal(await rows.count(), 4);
    assert.equal(await rows.nth(2).textContent(), "step 38: takes silver at 3,17");
    await rows.nth(2).click();
    assert.match(
      await getText(page, "#pruned .caption-text"),
      /^Cell 3,17 · Reached at cost 38 .*silver/,
    );
    assert.equal(await rows.nth(2).getAttribute("aria-current"), "true");
  });
});

for (const problem of ["keys", "walls"]) {
  test(`${problem}: a cell's cost and corner come from the same arrival`, async () => {
    const { arrivals } = getExplanation(problem, PROBLEMS[problem]);
    const recorded = arrivals.map(
      ({ place, cost, state }) => `${place} ${cost} ${state.breaks ?? state.keys.join("")}`,
    );
    await withPage(explainProblem(problem, PROBLEMS[problem]), async (page) => {
      for (const index of [0, 1]) {
        await page.selectOption("#shade", { index });
        for (const time of [arrivals.length >> 1, arrivals.length]) {
          await seekTo(page, time);
          const { numbers, corners } = readGrid(await recordDrawCalls(page));
          assert.ok(corners.length > 10);
          for (const { cell, text } of corners) {
            const displayed = `${cell} ${numbers.find((number) => number.cell === cell).text} ${text}`;
            assert.ok(recorded.slice(0, time).includes(displayed), displayed);
          }
        }
      }
    });
  });
}

test("the lost arrival's cell has one mark on each board, and no dotted line", async () => {
  const input = readExample("lessons/walls.txt");
  const lost = String(getExplanation("walls", input).naive.loss.lost.place);
  await withPage(explainProblem("walls", input), async (page) => {
    await dispatchClick(page, "#show-contrast");
    for (const [side, rings] of [
      ["naive", 0],
      ["pruned", 1],
    ]) {
      const marks = await recordDrawCalls(page, side);
      const { cellOf: getCell } = readGrid(marks);
      const countInLostCell = (points) => points.filter((point) => getCell(point) === lost).length;
      assert.deepEqual(
        [countInLostCell(marks.rings), countInLostCell(marks.frames)],
        [rings, 0],
        side,
      );
      const [line] = marks.lines;
      // Its end is on the cell's edge.
      assert.equal(countInLostCell(side === "naive" ? line.slice(0, -1) : line.slice(1)), 0);
      assert.equal(marks.lines.length, 1);
    }
  });
});
