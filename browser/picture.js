// Takes the screenshot of the replay page for the docs.
import { join } from "node:path";
import { ROOT, writeInputFile, launchChromium, generatePage, openPage } from "./harness.js";
import { PROBLEMS } from "./inputs.js";

const input = writeInputFile("walls.txt", PROBLEMS.walls);
const url = generatePage((page) => ["explain", "walls", input, "-o", page]);
const browser = await launchChromium();
const { page } = await openPage(browser, url, { viewport: { width: 1366, height: 800 } });
// The cell 2,2 has arrivals of every fate.
for (const key of "sssdd") await page.keyboard.press(key);
await page.locator("#scrub").fill("560");
await page.locator("#scrub").blur();
await page.screenshot({ path: join(ROOT, "docs/images/explain.png") });
await browser.close();
