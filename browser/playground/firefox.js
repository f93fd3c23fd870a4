// Smoke test of the playground in Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openFirefoxPage } from "../harness.js";
import { PLAYGROUND_URL } from "./helpers.js";

test("in Firefox, both pages work from disk and answer a stroke", async (context) => {
  const { page, errors } = await openFirefoxPage(context);
  const getTextWhenIdle = async (selector) => {
    await page.waitForSelector('[data-page][aria-busy="false"]:not([hidden])');
    return page.$eval(selector, (element) => element.textContent);
  };

  await page.goto(`${PLAYGROUND_URL}#walls`);
  assert.equal(await getTextWhenIdle("#answer"), "The answer is 22 cells.");
  await page.focus("#k");
  await page.keyboard.press("ArrowRight");
  assert.equal(await getTextWhenIdle("#answer"), "The answer is 16 cells.");

  await page.click('nav a[href="#design"]');
  await page.waitForSelector('#headline[data-status="softlock"]');
  // Down the middle of the vault, which cuts it in two.
  const { x, y, width, height } = await (await page.$("#editor canvas")).boundingBox();
  await page.mouse.move(x + width / 2, y + height * 0.2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height * 0.9);
  await page.mouse.up();
  assert.equal(await getTextWhenIdle("#headline"), "unsolvable");
  await page.reload();
  assert.equal(await getTextWhenIdle("#headline"), "unsolvable");
  assert.deepEqual(errors, []);
});
