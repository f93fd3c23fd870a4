// Helpers that operate and inspect the replay page.
import assert from "node:assert/strict";

export const getText = (page, selector) => page.locator(selector).textContent();

export const getTime = async (page) => Number(await page.locator("#scrub").inputValue());

export const seekTo = (page, time) => page.locator("#scrub").fill(String(time));

/** Dispatches a click without Playwright's actionability checks. */
export const dispatchClick = (page, selector) => page.locator(selector).dispatchEvent("click");

export const captureCanvas = (page, side = "pruned") =>
  page.locator(`#${side} canvas`).evaluate((canvas) => canvas.toDataURL());

export const parseNumbers = (sentence) => (sentence.match(/\d+/g) ?? []).map(Number);

/** Clicks the board at fractions of its width and height, and returns the selected cell. */
export async function clickBoard(page, xFraction, yFraction) {
  const { x, y, width, height } = await page.locator("#pruned canvas").boundingBox();
  await page.mouse.click(x + width * xFraction, y + height * yFraction);
  return parseNumbers(await getText(page, "#selection"));
}

export function getListedArrivals(page) {
  return page.locator("#arrivals button").evaluateAll((rows) =>
    rows.map((row) => ({
      index: Number(row.dataset.arrival),
      reached: row.querySelector(".reached").textContent,
      verdict: row.querySelector(".verdict").textContent,
      mark: row.querySelector("[data-fate]").dataset.fate,
    })),
  );
}

export async function assertFitsWidth(page) {
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overflow <= 0, `the page is ${overflow} px too wide`);
}

/** Whether an element is inside the viewport, and neither covered nor clipped. */
export function isUnobscured(page, selector) {
  return page.locator(selector).evaluate((element) => {
    const { left, top, bottom } = element.getBoundingClientRect();
    const corners = [top + 3, bottom - 3].map((y) => document.elementFromPoint(left + 8, y));
    return corners.every((topElement) => element.contains(topElement));
  });
}

/** Records a redraw: its texts, rings, rectangles, dashed lines and arrowheads (tip first). */
export function recordDrawCalls(page, side = "pruned") {
  return page.locator(`#${side} canvas`).evaluate((canvas) => {
    const context = canvas.getContext("2d");
    const marks = { texts: [], rings: [], frames: [], arrows: [], lines: [] };
    let path = [];
    const spies = {
      fillText: (text, x, y) => marks.texts.push({ text, x, y, align: context.textAlign }),
      arc: (x, y) => marks.rings.push({ x, y }),
      rect: (x, y, width, height) => marks.frames.push({ x: x + width / 2, y: y + height / 2 }),
      beginPath: () => (path = []),
      moveTo: (x, y) => path.push([{ x, y }]),
      lineTo: (x, y) => path.at(-1).push({ x, y }),
      stroke: () => context.getLineDash().length > 0 && marks.lines.push(...path),
      // An arrowhead is a triangle that is filled and, unlike the start's, not closed.
      closePath: () => (path = []),
      fill: () => marks.arrows.push(...path.filter(({ length }) => length === 3)),
    };
    for (const [name, spy] of Object.entries(spies)) {
      context[name] = (...values) => {
        spy(...values);
        return CanvasRenderingContext2D.prototype[name].apply(context, values);
      };
    }
    canvas.closest(".frame").dispatchEvent(new Event("scroll"));
    for (const name of Object.keys(spies)) delete context[name];
    return marks;
  });
}
