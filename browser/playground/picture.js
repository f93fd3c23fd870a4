// Takes the screenshot of the playground for the README.
import { join } from "node:path";
import { ROOT, launchChromium, openPage } from "../harness.js";
import { PLAYGROUND_URL, waitUntilIdle } from "./helpers.js";

const browser = await launchChromium();
const { page } = await openPage(browser, `${PLAYGROUND_URL}#design`);
await waitUntilIdle(page);
await page.check('#palette input[value="key"]');
await page.screenshot({ path: join(ROOT, "docs/images/playground.png") });
await browser.close();
