// Tests that content stays visible at each viewport size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { withPage } from "./assertions.js";
import { DESKTOP, PHONE, explainProblem, explainLevel } from "./harness.js";
import { PROBLEMS } from "./inputs.js";
import { isUnobscured, dispatchClick } from "./page-helpers.js";

const SCREENS = { desktop: DESKTOP, tablet: { width: 800, height: 600 }, phone: PHONE };
const PAGES = {
  "a problem": () => explainProblem("night-walls", PROBLEMS["night-walls"]),
  "a level": () => explainLevel("levels/dungeon"),
};

/**
 * Seeks to every time. Returns the times with a clipped caption, and the count of control
 * positions.
 */
function measureEveryFrame() {
  const scrubber = document.querySelector("#scrub");
  const [tops, clippedTimes] = [new Set(), []];
  for (let time = 0; time <= scrubber.max; time++) {
    scrubber.value = time;
    scrubber.dispatchEvent(new Event("input"));
    for (const caption of document.querySelectorAll(".caption-text")) {
      if ([caption, caption.parentNode].some((box) => box.scrollHeight > box.clientHeight)) {
        clippedTimes.push(time);
      }
    }
    tops.add(Math.round(scrubber.getBoundingClientRect().top + scrollY));
  }
  return { clippedTimes, positionCount: tops.size };
}

for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const [name, generateUrl] of Object.entries(PAGES)) {
    test(`${screen}, ${name}: a clicked cell's card opens in the viewport, beside that cell`, async () => {
      const checkPage = async (page) => {
        for (const [view, side] of [
          ["search", "pruned"],
          ["contrast", "naive"],
          ["contrast", "pruned"],
        ]) {
          await dispatchClick(page, `#show-${view}`);
          const canvas = page.locator(`#${side} canvas`);
          const { width, height } = await canvas.boundingBox();
          const position = { x: 14 + width * 0.07, y: height * 0.4 };
          await canvas.click({ position });
          assert.ok(await isUnobscured(page, "#selection"), view);
          assert.ok(await isUnobscured(page, "#arrivals li:first-child"), view);
          const { x, y } = await canvas.boundingBox();
          const getTagAt = (point) => document.elementFromPoint(...point)?.tagName;
          assert.equal(await page.evaluate(getTagAt, [x + position.x, y + position.y]), "CANVAS");
          await page.click("#clear-selection");
          assert.equal(await page.locator("#arrivals li").count(), 0);
        }
      };
      await withPage(generateUrl(), checkPage, { viewport });
    });

    test(`${screen}, ${name}: no caption is clipped, and the controls do not shift`, async () => {
      const checkPage = async (page) => {
        for (const button of ["#show-search", "#show-contrast", "#language", "#show-search"]) {
          await dispatchClick(page, button);
          assert.deepEqual(
            await page.evaluate(measureEveryFrame),
            { clippedTimes: [], positionCount: 1 },
            button,
          );
          const isUnclipped = (card) =>
            card.getBoundingClientRect().bottom <=
            card.closest("aside").getBoundingClientRect().bottom;
          assert.ok(await page.locator("#contrast").evaluate(isUnclipped));
        }
      };
      await withPage(generateUrl(), checkPage, { viewport });
    });
  }
}
