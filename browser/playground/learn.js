// Tests of the lessons, compared with the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGUL, getExplanation, withPage } from "../assertions.js";
import { PHONE, writeInputFile, spawnWayfront, runWayfront } from "../harness.js";
import { PROBLEMS } from "../inputs.js";
import {
  assertFitsWidth,
  captureCanvas,
  getListedArrivals,
  parseNumbers,
  getText,
} from "../page-helpers.js";
import { PLAYGROUND_URL, getCellCenter, dragOverCells, waitUntilIdle } from "./helpers.js";

const LESSONS = { wave: "maze", walls: "walls", speeds: "jump" };
const getInput = (page) => page.inputValue("#input-text");

/** Asserts that the answer and the state counts match the command's, and returns its JSON. */
async function assertAgrees(page, problem) {
  await waitUntilIdle(page);
  const inputText = await getInput(page);
  const data = getExplanation(problem, inputText);
  const answer = runWayfront(["explain", problem, "input.txt", "-o", "page.html"]);
  assert.equal(await getText(page, "#answer"), answer.trimEnd(), inputText);
  const states = await page.locator("#counts td:nth-child(2)").allTextContents();
  const counts = ["naive", "full", "pruned"].map((rule) =>
    data.counts[rule].states.toLocaleString("en"),
  );
  assert.deepEqual(states, counts);
  const isWrong = data.naive.answer !== (data.answer ?? null);
  assert.equal(await page.locator("#naive-answer.wrong").count(), Number(isWrong));
  return { ...data, isWrong };
}

test("each lesson opens at its stop point, and has every step in both languages", () =>
  withPage(PLAYGROUND_URL, async (page) => {
    for (const [lesson, problem] of Object.entries(LESSONS)) {
      await page.locator(`nav a[href="#${lesson}"][aria-current]`).waitFor();
      assert.equal((await assertAgrees(page, problem)).isWrong, lesson !== "wave");
      const [, stepCount] = parseNumbers(await getText(page, "#lesson-step-count"));
      const images = new Set();
      for (let stepIndex = 0; stepIndex < stepCount; stepIndex++) {
        images.add(await captureCanvas(page));
        assert.doesNotMatch(await page.innerText("#learn"), HANGUL);
        await page.click("#language");
        for (const part of ["#lesson", "#task"]) {
          assert.doesNotMatch(await page.innerText(part), /[a-z]{2}/i);
        }
        await page.click("#language");
        await page.click("#lesson-step-next");
      }
      assert.equal(images.size, stepCount);
    }
  }));

test("the steps stop at a later arrival, and at the one that the flag loses", () =>
  withPage(`${PLAYGROUND_URL}#walls`, async (page) => {
    const { naive } = await assertAgrees(page, "walls");
    await page.click("#lesson-step-next");
    const sentence = await getText(page, "#naive .caption-text");
    assert.deepEqual(parseNumbers(sentence).slice(0, 2), naive.loss.lost.place);
    assert.match(sentence, /Discarded/);
    await page.click("#lesson-step-next");
    const kept = (await getListedArrivals(page)).filter(({ mark }) => mark === "kept");
    assert.equal(kept.length, 2);
    assert.equal(await getText(page, "#shade option:checked"), "breaks used");
  }));

test("a Korean browser gets Korean, until the user switches", () =>
  withPage(
    PLAYGROUND_URL,
    async (page) => {
      await waitUntilIdle(page);
      assert.match(await getText(page, "#lesson-title"), HANGUL);
      await page.click("#language");
      await page.reload();
      await waitUntilIdle(page);
      assert.doesNotMatch(await getText(page, "#lesson-title"), HANGUL);
    },
    { locale: "ko-KR" },
  ));

test("on a phone, the card of the cell that a step selects does not cover the lesson", () =>
  withPage(
    `${PLAYGROUND_URL}#walls`,
    async (page) => {
      await waitUntilIdle(page);
      await page.tap("#lesson-step-next");
      await page.tap("#lesson-step-next");
      const [card, board] = await Promise.all(
        ["#selection-card.selected", "#pruned"].map((part) => page.locator(part).boundingBox()),
      );
      assert.ok(card.y >= board.y + board.height);
    },
    { viewport: PHONE, hasTouch: true },
  ));

test("walls are dragged and K is slid, and the answers follow", () =>
  withPage(`${PLAYGROUND_URL}#walls`, async (page) => {
    await waitUntilIdle(page);
    const initialInput = await getInput(page);
    await dragOverCells(
      page,
      "#naive",
      [7, 10],
      [
        [0, 7],
        [3, 7],
      ],
    );
    assert.deepEqual(
      (await getInput(page))
        .split("\n")
        .slice(1, 6)
        .map((row) => row[7]),
      [..."00001"],
    );
    assert.equal((await assertAgrees(page, "walls")).isWrong, false);
    await page.fill("#k", "0");
    assert.match(await getInput(page), /^7 10 0\n/);
    await assertAgrees(page, "walls");
    // The endpoints cannot become walls.
    await dragOverCells(
      page,
      "#pruned",
      [7, 10],
      [
        [0, 0],
        [1, 0],
      ],
    );
    assert.deepEqual(
      (await getInput(page))
        .split("\n")
        .slice(1, 3)
        .map((row) => row[0]),
      [..."01"],
    );
    assert.equal((await assertAgrees(page, "walls")).status, "unreachable");
    await page.click("#learn-reset");
    assert.equal(await getInput(page), initialInput);
  }));

test("a stone is banned from the keyboard", () =>
  withPage(`${PLAYGROUND_URL}#speeds`, async (page) => {
    await waitUntilIdle(page);
    for (const key of "ddddx") await page.keyboard.press(key);
    assert.equal(await getInput(page), "13 3\n4\n6\n10\n");
    await assertAgrees(page, "jump");
    await page.keyboard.press("x");
    assert.equal(await getInput(page), "13 2\n6\n10\n");
  }));

test("on a phone touch draws, and selects in Inspect mode", () =>
  withPage(
    PLAYGROUND_URL,
    async (page) => {
      await waitUntilIdle(page);
      await assertFitsWidth(page);
      const tap = async (cell) =>
        page.touchscreen.tap(...(await getCellCenter(page, "#pruned", [7, 11], cell)));
      await tap([0, 2]);
      await assertAgrees(page, "maze");
      assert.equal((await getInput(page)).split("\n")[1], "11011011111");
      await page.tap("#learn-inspect");
      await tap([2, 4]);
      assert.deepEqual(parseNumbers(await getText(page, "#selection")), [2, 4]);
    },
    { viewport: PHONE, hasTouch: true },
  ));

test("any problem's input can be pasted in, and a grid of walls is written back the same", () =>
  withPage(`${PLAYGROUND_URL}#input`, async (page) => {
    await waitUntilIdle(page);
    assert.equal(await page.locator("#problem-name option").count(), Object.keys(PROBLEMS).length);
    for (const [problem, inputText] of Object.entries(PROBLEMS)) {
      await page.fill("#input-text", inputText);
      await page.selectOption("#problem-name", problem);
      const before = await assertAgrees(page, problem);
      if (await page.isHidden("#learn-edit")) continue;
      await page.locator("#input-text").blur();
      for (const key of "ddx") await page.keyboard.press(key);
      assert.notEqual(await getInput(page), inputText);
      await assertAgrees(page, problem);
      await page.keyboard.press("x");
      assert.deepEqual(await assertAgrees(page, problem), before);
    }
  }));

test("an input error follows the language switch", () =>
  withPage(`${PLAYGROUND_URL}#input`, async (page) => {
    const invalidInput = "2 3 1\n010\n0x0\n";
    await page.fill("#input-text", invalidInput);
    await waitUntilIdle(page);
    for (const language of ["ko", "en"]) {
      await page.click("#language");
      const { stderr } = spawnWayfront([
        "explain",
        "walls",
        writeInputFile("input.txt", invalidInput),
        "--lang",
        language,
      ]);
      const message = await getText(page, "#learn-messages .error");
      assert.equal(message, stderr.trimEnd());
      assert.equal(HANGUL.test(message.replace("오류:", "")), language === "ko");
    }
  }));

test("bad input gets the command's error, as text, and no stale replay", () =>
  withPage(`${PLAYGROUND_URL}#input`, async (page) => {
    for (const invalidInput of [
      "2 3 1\n010\n0x0\n",
      "",
      "<img src=x onerror=alert(1)>",
      "99999 99999 1\n0",
    ]) {
      await page.fill("#input-text", invalidInput);
      await waitUntilIdle(page);
      const { stderr } = spawnWayfront([
        "explain",
        "walls",
        writeInputFile("input.txt", invalidInput),
      ]);
      assert.equal(await getText(page, "#learn-messages"), stderr.trimEnd());
      assert.ok(await page.isHidden("#answer"));
    }
    await page.fill("#input-text", PROBLEMS.walls);
    await assertAgrees(page, "walls");
    await page.reload();
    await waitUntilIdle(page);
    assert.equal(await getInput(page), PROBLEMS.walls);
  }));
