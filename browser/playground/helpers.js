// Helpers that operate the playground and compare it with the command.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TARGET, writeInputFile, spawnWayfront } from "../harness.js";

export const PLAYGROUND_URL = pathToFileURL(join(TARGET, "playground/index.html")).href;

/** Waits until the visible page has processed the last edit. */
export const waitUntilIdle = (page) =>
  page.locator('[data-page][aria-busy="false"]:not([hidden])').waitFor();

/** Runs an `action` that edits asynchronously, such as opening a file, and waits for the result. */
export async function runAndWait(page, action) {
  await waitUntilIdle(page);
  await page.evaluate(() => document.querySelector("#design").removeAttribute("aria-busy"));
  await action();
  await waitUntilIdle(page);
}

/** The center of a cell of a fully visible board. All boards have the same margins. */
export async function getCellCenter(page, board, size, cell) {
  const [[rows, columns], [row, column]] = [size, cell];
  const canvas = page.locator(`${board} canvas`);
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  const slotSize = Math.floor((width - 6 - (String(rows - 1).length * 7 + 8)) / columns);
  return [
    x + width - 6 - (columns - column - 0.5) * slotSize,
    y + height - 6 - (rows - row - 0.5) * slotSize,
  ];
}

export async function dragOverCells(page, board, size, cells, options) {
  await page.mouse.move(...(await getCellCenter(page, board, size, cells[0])));
  await page.mouse.down(options);
  for (const cell of cells.slice(1)) {
    await page.mouse.move(...(await getCellCenter(page, board, size, cell)));
  }
  await page.mouse.up(options);
  await waitUntilIdle(page);
}

export async function paintCells(page, brush, ...cells) {
  const size = [];
  for (const field of ["#rows", "#columns"]) size.push(Number(await page.inputValue(field)));
  await page.check(`#palette input[value="${brush}"]`);
  await dragOverCells(page, "#editor", size, cells);
}

export async function loadExample(page, label) {
  await page.selectOption("#examples", { label });
  await waitUntilIdle(page);
}

/** Opens files, given as their names and contents. */
export function openFiles(page, files) {
  const payloads = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return runAndWait(page, () => page.setInputFiles("#file-input", payloads));
}

/** Clicks a download button, and copies the file to the command's working directory. */
export async function downloadFile(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const text = readFileSync(await download.path(), "utf8");
  writeInputFile(download.suggestedFilename(), text);
  return text;
}

/** Runs the displayed command on the exported files, and asserts that the verdicts match. */
export async function assertAuditAgrees(page) {
  await downloadFile(page, "#save-map");
  await downloadFile(page, "#save-rules");
  const { stdout, stderr, status } = spawnWayfront(
    (await page.textContent("#command")).split(" ").slice(1),
  );
  const getTexts = (selector) => page.locator(selector).allTextContents();
  if (status === 2) {
    assert.deepEqual(await getTexts("#verdict .error"), [stderr.trimEnd()]);
    return "error";
  }
  const [headline, ...details] = stdout.trimEnd().split("\n");
  assert.equal(await page.textContent("#headline"), headline.slice(headline.indexOf(": ") + 2));
  const isEvent = (line) => /^steps? \d/.test(line);
  const lines = details.map((line) => line.slice(2));
  assert.deepEqual(
    await getTexts("#verdict p:not(.note)"),
    lines.filter((line) => !isEvent(line)),
  );
  if (lines.some(isEvent)) assert.deepEqual(await getTexts("#steps button"), lines.filter(isEvent));
  assert.deepEqual(await getTexts("#verdict .note"), stderr.split("\n").filter(Boolean));
  return page.getAttribute("#headline", "data-status");
}
