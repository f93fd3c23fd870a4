// Tests of importing files, and of persistence in storage and links.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { withPage } from "../assertions.js";
import { ROOT, writeInputFile, runWayfront } from "../harness.js";
import { readExample } from "../inputs.js";
import { getText } from "../page-helpers.js";
import {
  PLAYGROUND_URL,
  runAndWait,
  assertAuditAgrees,
  openFiles,
  paintCells,
  downloadFile,
  waitUntilIdle,
} from "./helpers.js";

const DESIGN_URL = `${PLAYGROUND_URL}#design`;
const createLink = (project) =>
  `${DESIGN_URL}=${gzipSync(JSON.stringify(project)).toString("base64url")}`;

/** Opens `files` in the page, and writes them to the command's working directory. */
function openAndWriteFiles(page, files) {
  for (const [name, content] of Object.entries(files)) writeInputFile(name, content);
  return openFiles(page, files);
}

test("files of each format get the command's verdict, before and after they are painted on", () =>
  withPage(DESIGN_URL, async (page) => {
    const tileset = '<tileset name="t" tilecount="2"><tile id="1" class="wall"/></tileset>';
    const tiled = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="../sets/t.tsx"/>
      <layer name="l" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer></map>`;
    const sets = [
      {
        "keep.tmx": readExample("editors/keep.tmx"),
        "keep.toml": readExample("editors/keep.toml"),
      },
      {
        "caves.ldtk": readExample("editors/caves.ldtk"),
        "caves.toml": readExample("editors/caves.toml"),
      },
      { "boxes.xsb": readExample("levels/boxes.xsb") },
      { "grid.csv": "0,1,0\n0,0,0\n" },
      { "ai.map": "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n" },
      { "dots.pgm": "P2 3 2 255\n255 0 255\n255 255 255\n" },
    ];
    for (const files of sets) {
      await openAndWriteFiles(page, files);
      assert.notEqual(await assertAuditAgrees(page), "error");
      const headline = await getText(page, "#headline");
      // A rule that is switched on and off leaves the same level, as a text map.
      await page.check('#level-rules input[value="turns"]');
      await page.uncheck('#level-rules input[value="turns"]');
      await waitUntilIdle(page);
      assert.ok(await page.isHidden("#file"));
      await assertAuditAgrees(page);
      assert.equal(await getText(page, "#headline"), headline);
    }

    await openFiles(page, {
      "linked.tmx": tiled,
      "r.toml": "other_tiles = {}\ntiles.wall.solid = true",
    });
    assert.match(await getText(page, "#verdict"), /refers to `\.\.\/sets\/t\.tsx`/);
    await openFiles(page, { "t.tsx": tileset });
    assert.match(await getText(page, "#headline"), /^ok; can be won at cost 3/);
  }));

test("a map with no endpoints is drawn, so that they can be painted", () =>
  withPage(DESIGN_URL, async (page) => {
    await openAndWriteFiles(page, {
      "arena.map": "type octile\nheight 3\nwidth 3\nmap\n@..\n...\n..@\n",
    });
    assert.equal(await assertAuditAgrees(page), "error");
    await paintCells(page, "start", [2, 0]);
    await paintCells(page, "goal", [1, 1]);
    assert.equal(await assertAuditAgrees(page), "ok");
    assert.match(await getText(page, "#headline"), /cost 1\.414214,/);
  }));

test("a map is dropped, its rules are guessed, and one of several levels is chosen", () =>
  withPage(DESIGN_URL, async (page) => {
    const map = readExample("editors/keep.tmx");
    const dataTransfer = await page.evaluateHandle((map) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([map], "keep.tmx"));
      return transfer;
    }, map);
    await runAndWait(page, () => page.dispatchEvent("#editor", "drop", { dataTransfer }));
    writeInputFile("keep.tmx", map);
    assert.equal(await assertAuditAgrees(page), "error");
    await runAndWait(page, () => page.click("#guess"));
    assert.equal(await page.inputValue("#rules"), runWayfront(["init", "keep.tmx"]));
    await assertAuditAgrees(page);

    await openAndWriteFiles(page, { "boxes.xsb": readExample("levels/boxes.xsb") });
    await page.selectOption("#file-level", { index: 1 });
    await waitUntilIdle(page);
    assert.match(await getText(page, "#command"), /--level 2$/);
    await assertAuditAgrees(page);
  }));

test("from a static host, work is kept across a reload and in a link", async (context) => {
  const html = readFileSync(new URL(PLAYGROUND_URL));
  const server = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(html),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => server.close());
  let [link, map] = ["", ""];
  await withPage(`http://127.0.0.1:${server.address().port}/#design`, async (page) => {
    await waitUntilIdle(page);
    await paintCells(page, "mud", [5, 2], [5, 4]);
    await page.reload();
    await waitUntilIdle(page);
    map = await downloadFile(page, "#save-map");
    assert.match(map, /#\.~~~\./);
    await page.click("#share");
    await page.locator("#link").waitFor();
    link = await page.inputValue("#link");
  });
  await withPage(link, async (page) => {
    await page.waitForURL(/#design$/);
    assert.equal(await downloadFile(page, "#save-map"), map);
    await page.click("#undo");
    assert.equal(await downloadFile(page, "#save-map"), readExample("levels/vault.txt"));
  });
});

test("a link that is opened in another tab replaces no stored work", () =>
  withPage(DESIGN_URL, async (page) => {
    await waitUntilIdle(page);
    await paintCells(page, "mud", [5, 2]);
    await page.reload();
    await waitUntilIdle(page);
    const map = await downloadFile(page, "#save-map");
    const link = createLink({ version: 1, map: "SG\n", rules: "" });
    const [other] = await Promise.all([
      page.waitForEvent("popup"),
      page.evaluate((link) => void open(link), link),
    ]);
    await other.waitForURL(/#design$/);
    await other.reload();
    await waitUntilIdle(other);
    assert.equal(await downloadFile(other, "#save-map"), "SG\n");
    await other.click("#undo");
    assert.equal(await downloadFile(other, "#save-map"), map);
    await other.click("#redo");
    await other.close();
    await page.reload();
    await waitUntilIdle(page);
    assert.equal(await downloadFile(page, "#save-map"), map);
  }));

test("rules stay with their own map, and with one that is pasted in their tiles", () =>
  withPage(DESIGN_URL, async (page) => {
    const rules = readExample("cookbook/pit.toml");
    await openFiles(page, { "pit.txt": readExample("cookbook/pit.txt") });
    await openFiles(page, { "pit.toml": rules });
    const paste = (map) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", map);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    };
    await runAndWait(page, () => page.evaluate(paste, "S.G\n###\n"));
    assert.equal(await page.inputValue("#rules"), rules);
    assert.equal(await assertAuditAgrees(page), "ok");
    await openFiles(page, { "maze.txt": readExample("maps/maze.txt") });
    assert.equal(await page.inputValue("#rules"), "");
  }));

test("a reader's notes, and a map's own names, are kept when it is painted on", () =>
  withPage(DESIGN_URL, async (page) => {
    const rules = "[tiles]\ngrass = {}\nrock.solid = true\n";
    await openAndWriteFiles(page, {
      "field.csv": "grass,rock,grass\n\ngrass,grass,grass\n",
      "r.toml": rules,
    });
    await assertAuditAgrees(page);
    const note = (await getText(page, "#verdict .note")).replace("note: ", "");
    await paintCells(page, "wall", [0, 2]);
    const comments = (await page.inputValue("#rules")).match(/(?<=^# ).*/gm);
    assert.deepEqual([comments[0], comments.includes("# was rock")], [note, true]);
  }));

test("a large map is shown whole", () =>
  withPage(DESIGN_URL, async (page) => {
    await openFiles(page, { "wide.txt": `${".".repeat(400)}\n`.repeat(400) });
    const frame = page.locator("#editor .frame");
    assert.ok(
      await frame.evaluate(({ scrollHeight, clientHeight }) => scrollHeight <= clientHeight),
    );
    assert.match(await getText(page, "#headline"), /^ok; can be won at cost 798/);
  }));

test("links of the first version still open", async () => {
  const links = readFileSync(join(ROOT, "browser/playground/links-v1.txt"), "utf8");
  for (const [fragment, cost] of links
    .trim()
    .split("\n")
    .map((line) => line.split(" "))) {
    await withPage(PLAYGROUND_URL + fragment, async (page) => {
      await page.getByText(`ok; can be won at cost ${cost},`).waitFor();
    });
  }
});

test("text from a link is not parsed as HTML, and a broken link loses nothing", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `budgets = { "${markup}" = 1 }\n[tiles]\nS.start = true\nG.goal = true\n"<".opens = { "${markup}" = 1 }`;
  const name = `-${markup}'; rm x.txt`;
  const project = {
    version: 1,
    map: "",
    rules,
    file: { name, files: { [name]: btoa("S<G") }, level: 0 },
  };
  await withPage(createLink(project), async (page) => {
    await page.locator("#step-status", { hasText: markup }).waitFor();
    assert.equal(await getText(page, "#file-name"), name);
    assert.equal(
      await getText(page, "#command"),
      `wayfront audit './-${markup}'\\''; rm x.txt' --rules rules.toml`,
    );
    assert.equal(await page.locator("img").count(), 0);
  });

  const broken = [
    { version: 2, map: "SG", rules: "" },
    { version: 1, map: "S\n.G", rules: "" },
    { version: 1, map: 3 },
  ];
  await withPage(DESIGN_URL, async (page) => {
    for (const link of [
      ...broken.map(createLink),
      createLink(project).slice(0, -9),
      `${DESIGN_URL}=%`,
    ]) {
      await page.goto(link);
      await page.waitForURL(/#design$/);
      assert.match(await getText(page, "#notice"), /^error: The link contains no valid level/);
      assert.equal(await downloadFile(page, "#save-map"), readExample("levels/vault.txt"));
    }
  });
});
