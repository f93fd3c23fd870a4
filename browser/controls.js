// Tests of the page's controls.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGUL, assertArrivals, getExplanation, withPage } from "./assertions.js";
import { explainProblem } from "./harness.js";
import { PROBLEMS, readExample } from "./inputs.js";
import {
  clickBoard,
  captureCanvas,
  parseNumbers,
  seekTo,
  getText,
  getTime,
} from "./page-helpers.js";

test("the buttons and keys step by arrival and by layer, and play", async () => {
  const { arrivals } = getExplanation("walls", PROBLEMS.walls);
  const getLayerEnd = (step) => arrivals.findIndex(({ cost }) => cost > step);
  await withPage(explainProblem("walls", PROBLEMS.walls), async (page) => {
    for (const [control, expected] of [
      ["Home", 0],
      ["ArrowLeft", 0],
      ["#forward", 1],
      ["#layer-forward", getLayerEnd(1)],
      ["Shift+ArrowRight", getLayerEnd(2)],
      ["ArrowRight", getLayerEnd(2) + 1],
      ["#layer-back", getLayerEnd(2)],
      ["Shift+ArrowLeft", getLayerEnd(1)],
      ["#back", getLayerEnd(1) - 1],
      ["End", arrivals.length],
      ["ArrowRight", arrivals.length],
    ]) {
      await (control.startsWith("#") ? page.click(control) : page.keyboard.press(control));
      assert.equal(await getTime(page), expected, control);
    }

    await page.keyboard.press("Space");
    await page.waitForFunction(() => document.querySelector("#scrub").valueAsNumber > 1);
    await page.click("#play");
    assert.equal(await getText(page, "#play"), "Play");
    for (const key of "]]]") await page.keyboard.press(key);
    assert.equal(await page.locator("#speed").inputValue(), "16");
    await page.keyboard.press("Space");
    await page.getByRole("button", { name: "Replay" }).waitFor();
    assert.equal(await getTime(page), arrivals.length);
  });
});

test("the queue is in the order in which the engine dequeues it", async () => {
  const input = PROBLEMS["fewest-walls"];
  const { arrivals } = getExplanation("fewest-walls", input);
  await withPage(explainProblem("fewest-walls", input), async (page) => {
    for (let time = 2; time < 20; time++) {
      await seekTo(page, time);
      const rows = page.locator("#queue li");
      const queue = await rows.evaluateAll((elements) =>
        elements.map((item) => Number(item.dataset.arrival)),
      );
      const parents = new Set(arrivals.slice(time).map(({ parent }) => parent));
      const dequeued = [...parents].filter(
        (item) => item < time && item !== arrivals[time - 1].parent,
      );
      assert.deepEqual(
        queue.filter((item) => dequeued.includes(item)),
        dequeued,
      );
    }
  });
});

for (const [problem, input] of [
  ["maze", readExample("lessons/maze.txt")],
  ...Object.entries(PROBLEMS).filter(([name]) => name !== "maze"),
]) {
  test(`${problem}: the queue is in order in every frame`, async () => {
    await withPage(explainProblem(problem, input), async (page) => {
      const frames = await page.locator("#scrub").evaluate((scrubber) =>
        Array.from({ length: Number(scrubber.max) + 1 }, (_, time) => {
          scrubber.value = time;
          scrubber.dispatchEvent(new Event("input"));
          return [...document.querySelectorAll("#queue li")].map((row) => ({
            arrival: Number(row.dataset.arrival),
            cost: Number(row.querySelector("b").textContent),
          }));
        }),
      );
      // FIFO, except in the one problem with unequal move costs.
      const key = problem === "fewest-walls" ? "cost" : "arrival";
      assert.ok(frames.some((queue) => queue.length > 1));
      for (const queue of frames) {
        assert.deepEqual(
          queue,
          queue.toSorted((a, b) => a[key] - b[key]),
        );
      }
    });
  });
}

test("a cell is selected by pointer or keys, and an arrival draws its route", async () => {
  const { arrivals } = getExplanation("walls", PROBLEMS.walls);
  await withPage(explainProblem("walls", PROBLEMS.walls), async (page) => {
    assert.deepEqual(await clickBoard(page, 0.97, 0.95), [8, 15]);
    for (const key of ["Escape", ..."ssssddddaw"]) await page.keyboard.press(key);
    assert.ok((await assertArrivals(page, [2, 3], arrivals)) > 1);
    const before = await captureCanvas(page);
    await page.locator("#arrivals button").last().click();
    assert.equal(
      await page.locator("#arrivals button").last().getAttribute("aria-pressed"),
      "true",
    );
    assert.notEqual(await captureCanvas(page), before);
  });
});

test("the side-by-side view opens at the lost arrival", async () => {
  const { lost } = getExplanation("walls", PROBLEMS.walls).naive.loss;
  await withPage(explainProblem("walls", PROBLEMS.walls), async (page) => {
    await page.keyboard.press("c");
    for (const [side, verdict] of [
      ["naive", /Discarded/],
      ["pruned", /Kept/],
    ]) {
      const caption = await getText(page, `#${side} .caption-text`);
      assert.deepEqual(parseNumbers(caption).slice(0, 4), [
        ...lost.place,
        lost.cost,
        lost.state.breaks,
      ]);
      assert.match(caption, verdict);
    }
    const atLoss = await captureCanvas(page, "naive");
    await page.keyboard.press("End");
    assert.match(await getText(page, "#naive .caption-text"), /no route/);
    assert.notEqual(await captureCanvas(page, "naive"), atLoss);
    await page.click("#to-loss");
    assert.equal(await captureCanvas(page, "naive"), atLoss);
  });
});

test("the page opens in its language and the system's theme, and switches both", async () => {
  const checkPage = async (page) => {
    const getBackground = () =>
      page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.match(await getText(page, "#play"), HANGUL);
    assert.ok(parseNumbers(await getBackground())[0] < 50);
    const dark = await captureCanvas(page);
    await page.click("#theme");
    assert.ok(parseNumbers(await getBackground())[0] > 200);
    assert.notEqual(await captureCanvas(page), dark);
    await page.click("#language");
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
    assert.doesNotMatch(await getText(page, "main"), HANGUL);
    assert.equal(await page.getByRole("button", { name: /^$/ }).count(), 0);
  };
  await withPage(explainProblem("jump", PROBLEMS.jump, "--lang", "ko"), checkPage, {
    colorScheme: "dark",
  });
});
