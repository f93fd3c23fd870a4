// Generates pages with the debug build of the command, and opens them in a browser.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const WAYFRONT = join(TARGET, "debug/wayfront");
export const DESKTOP = { width: 1366, height: 768 };
export const PHONE = { width: 360, height: 740 };

const workingDirectory = mkdtempSync(join(tmpdir(), "wayfront-"));
process.on("exit", () => rmSync(workingDirectory, { recursive: true }));
let pageCount = 0;

/** Writes a file in the command's working directory, and returns `name`. */
export function writeInputFile(name, text) {
  writeFileSync(join(workingDirectory, name), text);
  return name;
}

export function spawnWayfront(args, input = "") {
  const result = spawnSync(WAYFRONT, args, {
    cwd: workingDirectory,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (result.error) throw result.error;
  return result;
}

export function runWayfront(args, exitCode = 0, input = "") {
  const { status, stdout, stderr } = spawnWayfront(args, input);
  if (status !== exitCode) throw new Error(`${args}: exit code ${status}\n${stderr}`);
  return stdout;
}

/** Runs the command with the arguments `getArguments(pagePath)`, and returns the page's URL. */
export function generatePage(getArguments, exitCode = 0, input = "") {
  const path = join(workingDirectory, `${++pageCount}.html`);
  runWayfront(getArguments(path), exitCode, input);
  return pathToFileURL(path).href;
}

export function explainProblem(problem, input, ...options) {
  return generatePage((page) => [
    "explain",
    problem,
    writeInputFile("input.txt", input),
    "-o",
    page,
    ...options,
  ]);
}

/** Generates the replay page of the example level `name`. */
export function explainLevel(name) {
  const [map, rules] = ["txt", "toml"].map((extension) =>
    join(ROOT, "examples", `${name}.${extension}`),
  );
  return generatePage((page) => ["route", map, "--rules", rules, "--explain", page]);
}

/** Generates the replay page of a failed check of the lesson program `name`. */
export function explainCheck(problem, name, ...options) {
  const check = ["check", problem, join(ROOT, "examples/lessons", name), "--time", "120"];
  return generatePage((page) => [...check, "--explain", page, ...options], 1);
}

/** The path in the environment variable `variable`, or else the first of `names` on the PATH. */
export function findExecutable(variable, names) {
  const candidates = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((directory) => join(directory, name)),
  );
  const path = process.env[variable] || candidates.find(existsSync);
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to it`);
  return path;
}

export function launchChromium() {
  const executablePath = findExecutable("CHROMIUM", [
    "chromium",
    "chromium-browser",
    "google-chrome",
  ]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a Firefox tab until the end of a test. Playwright supports only its own build of Firefox. */
export async function openFirefoxPage(testContext) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findExecutable("FIREFOX", ["firefox-esr", "firefox"]),
    defaultViewport: DESKTOP,
    timeout: 120_000,
  });
  testContext.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  return { page, errors };
}

/** Opens `url`. `errors` collects the page's errors, dialogs and external requests. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, ...options });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const isLocal = (requestUrl) =>
    requestUrl === url.split("#")[0] || /^(blob|data):/.test(requestUrl);
  page.on(
    "request",
    (request) => isLocal(request.url().split("#")[0]) || errors.push(request.url()),
  );
  page.on("dialog", (dialog) => errors.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, errors };
}
