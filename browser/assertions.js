// The shared browser instance and shared assertions.
import assert from "node:assert/strict";
import { after } from "node:test";
import { writeInputFile, launchChromium, openPage, runWayfront } from "./harness.js";
import { getListedArrivals, parseNumbers } from "./page-helpers.js";

export const HANGUL = /[가-힣]/;
const browser = await launchChromium();
after(() => browser.close());

/** Runs `callback` on the page at `url`, and asserts that it logs no error and makes no request. */
export async function withPage(url, callback, options) {
  const { page, errors } = await openPage(browser, url, options);
  assert.deepEqual(errors, []);
  page.setDefaultTimeout(15_000);
  await callback(page);
  await page.close();
  assert.deepEqual(errors, []);
}

export function getExplanation(problem, input) {
  return JSON.parse(
    runWayfront(["explain", problem, writeInputFile("input.txt", input), "--json"]),
  );
}

/** Asserts that the selected cell lists the `arrivals` at `place`, and returns their count. */
export async function assertArrivals(page, place, arrivals) {
  const listed = await getListedArrivals(page);
  const expectedIndices = [...arrivals.keys()].filter(
    (index) => `${arrivals[index].place}` === `${place}`,
  );
  const indices = listed.map(({ index }) => index);
  assert.deepEqual(indices, expectedIndices);
  for (const { index, reached, verdict, mark } of listed) {
    const { cost, state, fate, rival } = arrivals[index];
    const resource = state.breaks ?? state.leaps ?? state.speed;
    assert.deepEqual(
      parseNumbers(reached),
      resource === undefined ? [cost] : [cost, resource],
      reached,
    );
    assert.equal(mark, fate === "discarded" ? "discarded" : "kept");
    assert.equal(verdict.startsWith("Discarded"), fate === "discarded", verdict);
    if (fate === "discarded") {
      // After a comparison of resources, the earlier arrival's cost is in parentheses.
      const [earlierCost] = parseNumbers(verdict.match(/\(.*\)/)?.[0] ?? verdict);
      assert.equal(earlierCost, arrivals[rival].cost, verdict);
    }
  }
  return listed.length;
}
