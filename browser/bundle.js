// Bundles the playground's sources, messages and WebAssembly into one page. Run by
// `scripts/playground`.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const MAX_PAGE_BYTES = 4_000_000;
const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PAGE_DIRECTORY = "crates/wayfront-report/page";
const [bindingsDirectory, outputPath] = process.argv.slice(2).map((path) => resolve(path));

/** @param {string} path */
const readSource = (path) => readFileSync(join(ROOT, path), "utf8");

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundleEntry(entry, options) {
  const { outputFiles } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    alias: {
      "#page": `./${PAGE_DIRECTORY}`,
      "wayfront-web": join(bindingsDirectory, "wayfront_web.js"),
    },
    loader: { ".txt": "text", ".toml": "text" },
    bundle: true,
    minify: true,
    charset: "utf8",
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

const worker = bundleEntry("playground/worker.js", { format: "iife" });
const define = { WORKER_SOURCE: JSON.stringify(worker) };
const script = bundleEntry("playground/main.js", { format: "esm", define });
const style = bundleEntry("playground/style.css", {});
const wasm = readFileSync(join(bindingsDirectory, "wayfront_web_bg.wasm"));
const library = await import(pathToFileURL(join(bindingsDirectory, "wayfront_web.js")));
library.initSync({ module: wasm });
const messages = library.exportUiMessages();
// Shown before any script runs, so in every language.
const loadingText = Object.entries(JSON.parse(messages))
  .map(
    ([language, templates]) => `<span lang="${language}">${templates["playground-loading"]}</span>`,
  )
  .join(" ");
const body = readSource("playground/body.html")
  .replace('<!-- "playground-loading" -->', () => loadingText)
  .replace("<!-- replay -->", () => readSource(`${PAGE_DIRECTORY}/body.html`));
const compressedWasm = gzipSync(wasm, { level: 9 });

// Only this script may run, and nothing may be fetched or sent.
const hash = createHash("sha256").update(script).digest("base64");
const policy = `default-src 'none'; script-src 'sha256-${hash}' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Wayfront</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
${body}<script type="application/json" id="messages">${messages.replaceAll("<", "\\u003c")}</script>
<script type="application/octet-stream" id="wasm">${compressedWasm.toString("base64")}</script>
<script type="module">${script}</script>
</body>
</html>
`;

const byteCount = Buffer.byteLength(page);
if (byteCount > MAX_PAGE_BYTES) {
  throw new Error(`page size ${byteCount} exceeds ${MAX_PAGE_BYTES} bytes`);
}
mkdirSync(dirname(outputPath), { recursive: true });
writeFileSync(outputPath, page);
console.log(`${outputPath}: ${(byteCount / 1e6).toFixed(1)} MB`);
