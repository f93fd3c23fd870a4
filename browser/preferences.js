// Tests of the language and the theme.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withPage } from "./assertions.js";
import {
  ROOT,
  explainCheck,
  explainProblem,
  writeInputFile,
  generatePage,
  spawnWayfront,
} from "./harness.js";
import { PROBLEMS, readExample, generateWallsInput } from "./inputs.js";
import { dispatchClick } from "./page-helpers.js";

/** The product name, the language switch, key names, and a problem's required output. */
const UNTRANSLATED = ["Wayfront", "English", "Shift", "Home", "End", "Esc", "IMPOSSIBLE"];

/** Every Latin word of two or more letters that the page shows or could show. */
async function findLatinWords(page) {
  await page.keyboard.press("s");
  const pageText = await page.evaluate(() => {
    const parts = [...document.querySelectorAll("header, main")];
    const labeled = [...document.querySelectorAll("[aria-label], [title]")];
    const { texts } = JSON.parse(document.querySelector("#replay").textContent);
    const all = [
      document.title,
      ...parts.map((part) => part.innerText),
      ...labeled.flatMap((element) => [element.ariaLabel, element.getAttribute("title")]),
      ...texts.ko,
    ].join("\n");
    return all.replace(/\w+\.txt/g, "");
  });
  return [...new Set(pageText.match(/[a-z]{2,}/gi))].filter((word) => !UNTRANSLATED.includes(word));
}

async function assertKorean(url, allowedWords = []) {
  await withPage(url, async (page) => {
    const findUntranslated = async () =>
      (await findLatinWords(page)).filter((word) => !allowedWords.includes(word));
    assert.deepEqual(await findUntranslated(), []);
    await page.keyboard.press("c");
    assert.deepEqual(await findUntranslated(), []);
  });
}

for (const [problem, input] of [
  ...Object.entries(PROBLEMS),
  ["walls", generateWallsInput(210, 1)],
]) {
  test(`${problem}, ${input.length} bytes: a Korean page has no English`, () =>
    assertKorean(explainProblem(problem, input, "--lang", "ko")));
}

const LEVELS = {
  levels: ["cave-in", "dungeon", "mine", "vault"],
  cookbook: ["boxes", "floors", "ice", "pit", "switches"],
};
for (const [directory, names] of Object.entries(LEVELS)) {
  test(`${directory}: a Korean page has no English but the budgets' names`, async () => {
    for (const name of names) {
      const [map, rules] = ["txt", "toml"].map((extension) =>
        readExample(`${directory}/${name}.${extension}`),
      );
      const level = [
        "route",
        writeInputFile("map.txt", map),
        "--rules",
        writeInputFile("rules.toml", rules),
      ];
      const url = generatePage(
        (page) => [...level, "--lang", "ko", "--explain", page],
        spawnWayfront(level).status,
      );
      await assertKorean(url, rules.match(/[a-z]+(?= = \d)/g) ?? []);
    }
  });
}

test("the words of --breaks, of standard input and of a check are Korean too", async () => {
  const level = ["route", writeInputFile("map.txt", "S#.#G\n...##\n"), "--breaks", "1"];
  await assertKorean(generatePage((page) => [...level, "--lang", "ko", "--explain", page]));
  const stdin = ["explain", "hide-and-seek", "--lang", "ko", "-o"];
  await assertKorean(generatePage((page) => [...stdin, page], 0, "5 17\n"));
  await assertKorean(explainCheck("walls", "one_flag.py", "--lang", "ko"), ["visited"]);
});

test("every message ID in the sources is in the catalogs", () => {
  const readAll = (...patterns) =>
    globSync(patterns, { cwd: ROOT })
      .map((path) => readFileSync(join(ROOT, path), "utf8"))
      .join("\n");
  const sources = readAll("crates/wayfront-report/page/*", "playground/**/*.{js,html}");
  const catalogs = readAll("crates/wayfront-report/locales/en/*.ftl");
  const usedIds = new Set(sources.match(/(?<=")(page|playground|lessons)-[a-z-]+(?=")/g));
  const definedIds = new Set(catalogs.match(/^[a-z-]+(?= =)/gm));
  assert.ok(usedIds.size > 0);
  assert.deepEqual([...usedIds.difference(definedIds)], []);
});

const getPreferences = (page) =>
  page.locator("html").evaluate(({ lang: language, dataset }) => `${language} ${dataset.theme}`);

test("the language and the theme persist across a reload, and --lang applies until a switch", async () => {
  const [english, korean] = ["en", "ko"].map((language) =>
    explainProblem("maze", "1 1\n1\n", "--lang", language),
  );
  await withPage(english, async (page) => {
    for (const expected of ["ko dark", "en light"]) {
      for (const button of ["#language", "#theme"]) await dispatchClick(page, button);
      await page.reload();
      assert.equal(await getPreferences(page), expected);
    }
    await page.emulateMedia({ colorScheme: "dark" });
    page.removeAllListeners("request");
    await page.goto(korean);
    assert.equal(await getPreferences(page), "ko light");
    await dispatchClick(page, "#language");
    await page.reload();
    assert.equal(await getPreferences(page), "en light");
  });
});

test("the switches work where storage is blocked", async () => {
  await withPage(explainProblem("maze", "1 1\n1\n", "--lang", "ko"), async (page) => {
    await page.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      Object.defineProperty(globalThis, "localStorage", { get });
    });
    await page.reload();
    assert.equal(await getPreferences(page), "ko light");
    for (const button of ["#language", "#theme"]) await dispatchClick(page, button);
    assert.equal(await getPreferences(page), "en dark");
  });
});
