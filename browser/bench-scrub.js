// Measures the frame time of scrubbing on grids with K = 10, including drawing.
import { explainProblem, launchChromium, openPage } from "./harness.js";
import { generateWallsInput } from "./inputs.js";

function measureScrubbing() {
  const scrubber = document.querySelector("#scrub");
  const frames = Array.from({ length: 200 }, (_, frame) => {
    const start = performance.now();
    scrubber.value = Math.round((scrubber.max * (frame + 1)) / 200);
    scrubber.dispatchEvent(new Event("input"));
    // Reading a pixel makes the browser finish drawing.
    for (const canvas of document.querySelectorAll(".board-content canvas")) {
      canvas.getContext("2d").getImageData(0, 0, 1, 1);
    }
    document.body.getBoundingClientRect();
    return performance.now() - start;
  }).sort((a, b) => a - b);
  const [median, percentile95] = [frames[100], frames[190]].map((time) => time.toFixed(1));
  return `${scrubber.max} arrivals, median ${median} ms, 95th percentile ${percentile95} ms`;
}

const browser = await launchChromium();
for (const side of [50, 90]) {
  const { page } = await openPage(browser, explainProblem("walls", generateWallsInput(side, 10)));
  console.log(`${side} x ${side}, one board:`, await page.evaluate(measureScrubbing));
  await page.click("#show-contrast");
  console.log(`${side} x ${side}, side by side:`, await page.evaluate(measureScrubbing));
  await page.close();
}
await browser.close();
