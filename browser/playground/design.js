// Tests of the level editor, compared with the command.
import assert from "node:assert/strict";
import { test } from "node:test";
import { HANGUL, withPage } from "../assertions.js";
import { PHONE, spawnWayfront, runWayfront } from "../harness.js";
import { assertFitsWidth, captureCanvas, parseNumbers, getText } from "../page-helpers.js";
import { PLAYGROUND_URL, assertAuditAgrees, getCellCenter, dragOverCells } from "./helpers.js";
import { openFiles, paintCells, downloadFile, waitUntilIdle, loadExample } from "./helpers.js";

const DESIGN_URL = `${PLAYGROUND_URL}#design`;
const EMPTY_LEVEL = "An empty level";
const downloadMapRows = async (page) => (await downloadFile(page, "#save-map")).split("\n");

test("every example level gets the command's verdict", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    const verdicts = new Set();
    for (const label of (await page.locator("#examples option").allTextContents()).slice(1)) {
      await loadExample(page, label);
      verdicts.add(await assertAuditAgrees(page));
    }
    assert.deepEqual([...verdicts].sort(), ["ok", "softlock"]);
  }));

test("every mechanic and rule can be used, and gets the command's verdict", () =>
  withPage(DESIGN_URL, async (page) => {
    await loadExample(page, EMPTY_LEVEL);
    await page.fill("#rows", "4");
    await page.fill("#columns", "6");
    await page.locator("#columns").blur();
    await paintCells(page, "goal", [3, 5]);
    const getValues = (selector) =>
      page.locator(selector).evaluateAll((elements) => elements.map(({ value }) => value));
    const [brushes, rules] = [
      (await getValues("#palette input")).slice(4),
      await getValues("#level-rules input"),
    ];
    const verdicts = new Set();
    for (const [round, rule] of rules.entries()) {
      const roundBrushes = brushes.filter((_, index) => index % rules.length === round);
      for (const [index, brush] of roundBrushes.entries()) {
        await paintCells(
          page,
          brush,
          [(index + round) % 2, index + 1],
          [((index + round) % 2) + 1, index + 1],
        );
      }
      await page.click(`#level-rules input[value="${rule}"]`);
      await waitUntilIdle(page);
      verdicts.add(await assertAuditAgrees(page));
      for (let edit = 0; edit <= roundBrushes.length; edit++) {
        await page.keyboard.press("Control+z");
      }
    }
    assert.deepEqual(await downloadMapRows(page), ["S.....", "......", "......", ".....G", ""]);
    assert.ok(verdicts.size >= 3, [...verdicts].join());
  }));

test("a soft-lock is stepped through, and a stroke fixes it", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    assert.equal(await assertAuditAgrees(page), "softlock");
    const { softlock } = JSON.parse(
      runWayfront(["audit", "level.txt", "--rules", "rules.toml", "--json"], 1),
    );
    const images = new Set();
    let keys = 0;
    for (let step = 0; step <= softlock.steps; step++) {
      await page.click("#step-forward");
      const action = softlock.events.find((event) => event.step === step)?.action;
      keys += { takes: 1, opens: -1 }[action] ?? 0;
      assert.deepEqual(parseNumbers(await getText(page, "#step-status")), [
        step,
        softlock.steps,
        keys,
      ]);
      assert.equal(await page.locator('#steps [aria-pressed="true"]').count(), Number(!!action));
      images.add(await captureCanvas(page, "editor"));
    }
    assert.equal(images.size, softlock.steps + 1);
    await paintCells(page, "key", [2, 10]);
    assert.equal(await assertAuditAgrees(page), "ok");
  }));

test("a stroke is one undo step, an endpoint is moved, and the right button erases", () =>
  withPage(DESIGN_URL, async (page) => {
    await loadExample(page, EMPTY_LEVEL);
    await paintCells(page, "wall", [0, 3], [9, 3]);
    assert.equal(await assertAuditAgrees(page), "unsolvable");
    await paintCells(page, "start", [0, 5], [0, 6]);
    await dragOverCells(page, "#editor", [10, 16], [[1, 3]], { button: "right" });
    assert.deepEqual((await downloadMapRows(page)).slice(0, 2), [
      "...#..S.........",
      "................",
    ]);
    for (let style = 0; style < 3; style++) await page.click("#undo");
    assert.ok((await downloadMapRows(page)).every((row) => !row.includes("#")));
    await page.keyboard.press("Control+Shift+z");
    assert.equal((await downloadMapRows(page)).filter((row) => row[3] === "#").length, 10);
  }));

test("dragging an endpoint leaves the cells that it crosses unchanged", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    const before = await downloadMapRows(page);
    await paintCells(page, "start", [1, 2], [1, 4], [3, 4]);
    assert.deepEqual(
      await downloadMapRows(page),
      before.with(1, before[1].replace("S", ".")).with(3, "#.#.S.#.#...#G#"),
    );
  }));

test("a tile reports the rule that it enables, and is not added to invalid rules", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    await paintCells(page, "gem", [5, 2], [5, 3]);
    assert.match(await getText(page, "#notice"), /enabled “The goal requires gems”/);
    const typed = `${await page.inputValue("#rules")}\nz = { solid = ture }`;
    await page.fill("#rules", typed);
    await paintCells(page, "mud", [5, 4]);
    assert.match(await getText(page, "#notice"), /^error: Fix the rules/);
    assert.equal(await page.inputValue("#rules"), typed);
  }));

test("a level is painted from the keyboard alone", () =>
  withPage(DESIGN_URL, async (page) => {
    await loadExample(page, EMPTY_LEVEL);
    await page.focus('#palette input[value="floor"]');
    await page.keyboard.press("ArrowDown");
    await page.focus("#editor canvas");
    for (const key of [
      "ArrowRight",
      "Space",
      "Shift+ArrowRight",
      "Shift+ArrowRight",
      "ArrowLeft",
      "Delete",
    ]) {
      await page.keyboard.press(key);
    }
    assert.match(await getText(page, "#cursor"), /^0,2 · "\." is open/);
    assert.equal((await downloadMapRows(page))[0], "S#.#............");
  }));

test("on a phone touch paints, except in scroll mode", () =>
  withPage(
    DESIGN_URL,
    async (page) => {
      await loadExample(page, EMPTY_LEVEL);
      await assertFitsWidth(page);
      const touch = await page.context().newCDPSession(page);
      const swipe = async (row) => {
        for (const [type, column] of [
          ["touchStart", 2],
          ["touchMove", 5],
          ["touchMove", 9],
          ["touchEnd"],
        ]) {
          const [x, y] = await getCellCenter(page, "#editor", [10, 16], [row, column ?? 0]);
          await touch.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: column ? [{ x, y }] : [],
          });
        }
      };
      await swipe(1);
      await page.click("#scroll");
      await swipe(2);
      assert.deepEqual((await downloadMapRows(page)).slice(1, 3), [
        "..########......",
        "................",
      ]);
    },
    { viewport: PHONE, hasTouch: true, colorScheme: "dark" },
  ));

test("bad rules and maps get the command's errors", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    const rules = await page.inputValue("#rules");
    for (const [original, replacement] of [
      ["solid", "soild"],
      ["key = 0", "key = "],
      ['"k"', '"<b>"'],
      ["goal = true", ""],
    ]) {
      await page.fill("#rules", rules.replace(original, replacement));
      await waitUntilIdle(page);
      assert.equal(await assertAuditAgrees(page), "error");
    }
  }));

test("errors and notes follow the language switch", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    await page.fill("#rules", (await page.inputValue("#rules")).replace("solid", "soild"));
    await waitUntilIdle(page);
    assert.equal(await assertAuditAgrees(page), "error");
    await page.click("#language");
    const { stderr } = spawnWayfront([
      "audit",
      "level.txt",
      "--rules",
      "rules.toml",
      "--lang",
      "ko",
    ]);
    assert.equal(await getText(page, "#verdict .error"), stderr.trimEnd());
    assert.match(await getText(page, "#headline"), HANGUL);

    await openFiles(page, {
      "field.csv": "grass,rock,grass\n\ngrass,grass,grass\n",
      "r.toml": "[tiles]\ngrass = {}\nrock.solid = true\n",
    });
    assert.match(await getText(page, "#verdict .note"), /^참고: .*[가-힣]/);
    await page.click("#language");
    assert.doesNotMatch(await getText(page, "#verdict"), HANGUL);
  }));

test("a long search is cancelled by the next edit", () =>
  withPage(DESIGN_URL, async (page) => {
    const wall = "#".repeat(24);
    const inside = [
      "",
      ...Array(8)
        .fill([" $ . ".repeat(4), ""])
        .flat(),
      "@",
    ];
    const level = [wall, ...inside.map((row) => `#${row.padEnd(22)}#`), wall].join("\n");
    await waitUntilIdle(page);
    await page.evaluate(() => {
      const { postMessage } = Worker.prototype;
      Worker.prototype.postMessage = function (request) {
        window.hasRetried ||= String(request).includes('"states":1000000');
        postMessage.call(this, request);
      };
    });
    const [worker] = await Promise.all([
      page.waitForEvent("worker"),
      page.setInputFiles("#file-input", {
        name: "hard.xsb",
        mimeType: "text/plain",
        buffer: Buffer.from(level),
      }),
    ]);
    await page.locator('#headline[data-status="searching"]').waitFor();
    await page.waitForFunction(() => window.hasRetried);
    await Promise.all([worker.waitForEvent("close"), loadExample(page, EMPTY_LEVEL)]);
    assert.match(await getText(page, "#headline"), /^ok; can be won at cost 24/);
  }));
