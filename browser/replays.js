// Tests of each kind of replay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGUL, assertArrivals, getExplanation, withPage } from "./assertions.js";
import {
  PHONE,
  explainCheck,
  explainProblem,
  explainLevel,
  writeInputFile,
  generatePage,
  openFirefoxPage,
  runWayfront,
} from "./harness.js";
import { PROBLEMS, generateWallsInput } from "./inputs.js";
import {
  assertFitsWidth,
  clickBoard,
  captureCanvas,
  isUnobscured,
  getListedArrivals,
  parseNumbers,
  dispatchClick,
  seekTo,
  getText,
  getTime,
} from "./page-helpers.js";

test("every problem has an input here", () => {
  const names = runWayfront(["problems"]).match(/^\S+(?= +\d+ )/gm);
  assert.deepEqual(names, Object.keys(PROBLEMS));
});

for (const [problem, input] of Object.entries(PROBLEMS)) {
  test(`${problem}: the page matches the JSON explanation`, async () => {
    const { answer, arrivals, counts, naive } = getExplanation(problem, input);
    await withPage(explainProblem(problem, input), async (page) => {
      assert.ok(parseNumbers(await getText(page, "#answer")).includes(answer));
      const states = await page.locator("#counts td:nth-child(2)").allTextContents();
      const rules = [counts.naive, counts.full, counts.pruned];
      assert.deepEqual(
        states.map(Number),
        rules.map((item) => item.states),
      );
      assert.equal(await getTime(page), arrivals.length);
      const finalImage = await captureCanvas(page);

      const middle = arrivals.length >> 1;
      await seekTo(page, middle);
      await page.keyboard.press("ArrowRight");
      const { place, cost, fate } = arrivals[middle];
      const caption = await getText(page, "#pruned .caption-text");
      const expected = [place, cost].flat();
      assert.deepEqual(parseNumbers(caption).slice(0, expected.length), expected);
      assert.equal(caption.includes("Discarded"), fate === "discarded");
      assert.notEqual(await captureCanvas(page), finalImage);

      let listedCount = 0;
      for (const [xFraction, yFraction] of [
        [0.3, 0.35],
        [0.5, 0.55],
        [0.7, 0.8],
      ]) {
        listedCount += await assertArrivals(
          page,
          await clickBoard(page, xFraction, yFraction),
          arrivals,
        );
      }
      assert.ok(listedCount > 0);

      await dispatchClick(page, "#show-contrast");
      assert.ok(await page.locator("#naive canvas").isVisible());
      assert.equal(await page.locator("#to-loss").isVisible(), naive.loss !== null);
      assert.notEqual(await getText(page, "#contrast"), "");

      await page.setViewportSize(PHONE);
      await dispatchClick(page, "#language");
      assert.match(await getText(page, "#question"), HANGUL);
      await assertFitsWidth(page);
    });
  });
}

test("in Firefox, the page loads its modules from a file URL", async (context) => {
  const { page, errors } = await openFirefoxPage(context);
  await page.goto(explainProblem("walls", PROBLEMS.walls));
  await page.waitForSelector("#legend li");
  await page.click("#language");
  assert.match(await page.$eval("#play", (button) => button.textContent), HANGUL);
  assert.deepEqual(errors, []);
});

test("a level replays, and zooms within a phone's width", async () => {
  const url = explainLevel("levels/dungeon");
  const checkPage = async (page) => {
    assert.match(await getText(page, "#legend"), /needs brass/);
    await seekTo(page, 1);
    assert.match(await getText(page, "#pruned .caption-text"), /^Cell 1,1/);
    for (const key of "+++") await page.keyboard.press(key);
    const frame = page.locator("#pruned .frame");
    assert.ok(await frame.evaluate((item) => item.scrollWidth > 2 * item.clientWidth));
    await assertFitsWidth(page);
  };
  await withPage(url, checkPage, { viewport: PHONE });
});

test("a level with portals replays, and its legend shows where they lead", async () => {
  const url = explainLevel("cookbook/floors");
  await withPage(url, async (page) => {
    assert.match(await getText(page, "#legend"), /"v" leads to "x"/);
    await dispatchClick(page, "#language");
    assert.match(await getText(page, "#legend"), /순간 이동/);
  });
});

test("a check opens on the lost arrival, with its cause and fix, if that is the mistake", async () => {
  const checkPage = async (page) => {
    assert.match(await getText(page, "#mistake"), /^likely cause: One visited flag.*fix: Mark/);
    assert.ok(await isUnobscured(page, "#mistake"));
    assert.match(await getText(page, "#naive .caption-text"), /had set the visited flag/);
    assert.ok(await page.locator("#naive canvas").isVisible());
  };
  await withPage(explainCheck("walls", "one_flag.py"), checkPage, { viewport: PHONE });
});

test("a check of another mistake does not mention the visited flag", async () => {
  const wrongProgram = [process.execPath, "--eval", "console.log(-5)"];
  const url = generatePage(
    (page) => ["check", "walls", "--explain", page, "--", ...wrongProgram],
    1,
  );
  await withPage(url, async (page) => {
    assert.match(await getText(page, "#mistake"), /^No known mistake/);
    await seekTo(page, 1);
    for (const key of "cs") await page.keyboard.press(key);
    assert.match((await getListedArrivals(page))[0].reached, /step 0/);
    assert.doesNotMatch(await page.locator("body").innerText(), /visited flag|naive/i);
  });
});

test("a summary distinguishes unrecorded blocks from unreached ones", async () => {
  const enclosedInput = `210 210 0\n0${"1".repeat(209)}\n${`${"1".repeat(209)}0\n`.repeat(209)}`;
  for (const [url, note, isTruncated] of [
    [
      explainProblem("walls", generateWallsInput(1000, 10)),
      /^The best route passes here. The recording stops/,
      true,
    ],
    [explainProblem("walls", enclosedInput), /^The search ends without coming here/, false],
  ]) {
    await withPage(url, async (page) => {
      // The last block, which has the goal.
      const { x, y, width, height } = await page.locator("#pruned canvas").boundingBox();
      await page.mouse.click(x + width - 7, y + height - 7);
      assert.match(await getText(page, "#selection"), /9, columns \d+–\d+9$/);
      assert.match(await getText(page, "#selection-note"), note);
      assert.equal((await getText(page, "#legend")).includes("beyond the recording"), isTruncated);
    });
  }
});

for (const [problem, input] of [
  ["walls", generateWallsInput(210, 1)],
  ["coins", "2 90000\n7\n300\n"],
]) {
  test(`${problem}: a large input gets a summary`, async () => {
    await withPage(explainProblem(problem, input), async (page) => {
      assert.ok(await page.locator("#play").isHidden());
      assert.match(await getText(page, "#summary-notes"), /too large to replay/);
      await clickBoard(page, 0.5, 0.5);
      assert.match(await getText(page, "#selection-note"), /Least distance \d/);
      const byDistance = await captureCanvas(page);
      await page.selectOption("#shade", "arrivals kept");
      assert.notEqual(await captureCanvas(page), byDistance);
      await page.setViewportSize(PHONE);
      await dispatchClick(page, "#language");
      await assertFitsWidth(page);
    });
  });
}

test("fractional costs are rounded on the board and in the queue", async () => {
  const map = writeInputFile("open.txt", "S....\n.....\n..#..\n....G\n");
  const url = generatePage((page) => ["route", map, "--diagonal", "--explain", page]);
  await withPage(url, async (page) => {
    await page.evaluate(() => {
      globalThis.written = new Set();
      globalThis.CanvasRenderingContext2D.prototype.fillText = (item) =>
        globalThis.written.add(item);
    });
    await page.keyboard.press("ArrowLeft");
    await page.waitForFunction(() => globalThis.written.has("1.41"));
    assert.match(await getText(page, "#queue"), /\d\.\d/);
    assert.doesNotMatch(await getText(page, "#queue"), /\.\d{4}/);
  });
});

test("the names of files, tiles and budgets are not parsed as HTML", async () => {
  const name = writeInputFile("<img src=x onerror=alert(1)><!--<script>{story}{0}$&.txt", "<S&G\n");
  const budget = "</script><img src=y>";
  const rules = `budgets = { "${budget}" = 0 }
    [tiles]
    "<" = { gives = { "${budget}" = 1 } }
    "&" = { needs = { "${budget}" = 1 } }
    S = { start = true }
    G = { goal = true }`;
  const url = generatePage((page) => [
    "route",
    name,
    "--rules",
    writeInputFile("r", rules),
    "--explain",
    page,
  ]);
  const checkPage = async (page) => {
    assert.equal(await getText(page, "#source"), name);
    assert.ok((await getText(page, "#legend")).includes(budget));
    for (const key of "sac") await page.keyboard.press(key);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 4);
    await assertFitsWidth(page);
  };
  await withPage(url, checkPage, { viewport: PHONE });
});
