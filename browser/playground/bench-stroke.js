// Measures the latency from a stroke until its route and verdict are drawn, on 50 x 50 levels.
import { launchChromium, openPage } from "../harness.js";
import { PLAYGROUND_URL, getCellCenter, openFiles, waitUntilIdle } from "./helpers.js";

const SIDE_LENGTH = 50;
const STROKE_COUNT = 30;
const BASE_TILES = `"." = {}\n"#" = { solid = true }\nS = { start = true }\nG = { goal = true }\n`;
const KEYS = "k = { gives = { key = 1 } }\nL = { opens = { key = 1 } }";
const SWITCHES = 'p = { toggles = ["on"] }\nD = { only_if = { on = 1 } }\nA = { to = "A" }';
const ONE_WAY = '">" = { enter = ["right"], leave = ["right"] }';
const LEAPS = "leaps = [{ offsets = [[-1, 1], [-1, -1], [0, 2], [0, -2]] }]";

/** Each level's rules above `[tiles]`, its further tiles, and how many cells have each. */
const LEVELS = {
  walls: ["", "", {}],
  "mud, diagonals and turns": ["moves = 8\nstep.turn_cost = 1", "m = { cost = 3 }", { m: 500 }],
  "4 keys, 8 locks": ["budgets.key = 0", KEYS, { k: 4, L: 8 }],
  "4 keys, 8 locks, 40 one-way cells": [
    "budgets.key = 0",
    `${KEYS}\n${ONE_WAY}`,
    { k: 4, L: 8, ">": 40 },
  ],
  "3 bombs, 100 weak walls": ["budgets.bombs = 3", "W = { opens = { bombs = 1 } }", { W: 100 }],
  "fuel, 12 pumps": [
    "budgets.fuel = 40\nstep.spends.fuel = 1",
    'f = { refills = ["fuel"] }',
    { f: 12 },
  ],
  ice: ["", '_ = { slides = "ahead" }', { _: 1000 }],
  "levers, gates and portals": ["budgets.on = 0", SWITCHES, { p: 6, D: 100, A: 2 }],
  "gravity, ladders and leaps": [`gravity = true\n${LEAPS}`, "H = { climb = true }", { H: 300 }],
  "10 crumbling cells": ["", "c = { collapses = true }", { c: 10 }],
  "1 box": ["", "B = { box = true }", { B: 1 }],
  "3 boxes": ["", "B = { box = true }", { B: 3 }],
  "20 boxes": ["", "B = { box = true }", { B: 20 }],
  "no route: walls": ["", "", { "#": 1200 }],
  "no route: 4 keys, 8 locks": ["budgets.key = 0", KEYS, { "#": 1200, k: 4, L: 8 }],
  "no route: ice": ["", '_ = { slides = "ahead" }', { "#": 1000, _: 1000 }],
};

let seed = Number(process.argv[2] ?? 1);
const getRandomInteger = (limit) => (seed = (seed * 48271) % 2147483647) % limit;

/** Generates a map that is one fifth walls, with its start and goal in opposite corners. */
function generateMap(counts) {
  const cells = Array(SIDE_LENGTH * SIDE_LENGTH).fill(".");
  [cells[SIDE_LENGTH + 1], cells[cells.length - SIDE_LENGTH - 2]] = "SG";
  for (const [name, count] of Object.entries({ "#": cells.length / 5, ...counts })) {
    for (let remaining = count; remaining > 0;) {
      const index = getRandomInteger(cells.length);
      if (cells[index] === ".") [cells[index], remaining] = [name, remaining - 1];
    }
  }
  return cells
    .map((name, index) => (index % SIDE_LENGTH === SIDE_LENGTH - 1 ? `${name}\n` : name))
    .join("");
}

/** Runs in the page. Sets `window.timed` to a promise of the next stroke's latencies. */
function timeNextStroke() {
  const headline = document.querySelector("#headline");
  window.timed = new Promise((resolve) => {
    const observeHeadline = ({ timeStamp }) => {
      let route = Infinity;
      const observer = new MutationObserver(() => {
        // Reading a pixel makes the browser finish drawing.
        document.querySelector("#editor canvas").getContext("2d").getImageData(0, 0, 1, 1);
        document.body.getBoundingClientRect();
        const [time, { status }] = [performance.now() - timeStamp, headline.dataset];
        if (/can be won|unsolvable/.test(headline.textContent)) route = Math.min(route, time);
        if (status === "searching") return;
        observer.disconnect();
        resolve({ route, verdict: status === "stopped" ? Infinity : time });
      });
      observer.observe(headline, { childList: true });
    };
    addEventListener("pointerdown", observeHeadline, { once: true, capture: true });
  });
}

const browser = await launchChromium();
for (const [name, [levelRules, tiles, counts]] of Object.entries(LEVELS)) {
  if (!name.includes(process.argv[3] ?? "")) continue;
  const { page } = await openPage(browser, `${PLAYGROUND_URL}#design`);
  const map = generateMap(counts);
  await openFiles(page, {
    "level.txt": map,
    "rules.toml": `${levelRules}\n[tiles]\n${BASE_TILES}${tiles}`,
  });
  const floors = [...map.replaceAll("\n", "")].flatMap((tile, index) =>
    tile === "." ? [index] : [],
  );
  const times = [];
  // A slow level gets fewer strokes.
  for (
    const deadline = Date.now() + 20_000;
    times.length < STROKE_COUNT && Date.now() < deadline;
  ) {
    const [index] = floors.splice(getRandomInteger(floors.length), 1);
    const point = await getCellCenter(
      page,
      "#editor",
      [SIDE_LENGTH, SIDE_LENGTH],
      [Math.floor(index / SIDE_LENGTH), index % SIDE_LENGTH],
    );
    await page.evaluate(timeNextStroke);
    await page.mouse.click(...point);
    times.push(await page.evaluate(() => window.timed));
    await waitUntilIdle(page);
  }
  const summaries = ["route", "verdict"].map((part) => {
    const sorted = times.map((time) => Math.round(time[part])).sort((a, b) => a - b);
    return `${part} ${sorted[sorted.length >> 1]} ms (at worst ${sorted.at(-1)})`;
  });
  console.log(
    `${name}: ${await page.getAttribute("#headline", "data-status")}, ${summaries.join(", ")}`,
  );
  await page.close();
}
await browser.close();
