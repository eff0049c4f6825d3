import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { RING, inBrowser, onPlayground } from "./support/playground.js";

const data = fileURLToPath(new URL("../../../shared/data/", import.meta.url));
const needsData = { skip: !existsSync(data) && "../shared/data is absent" };
const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
const values = (app) => app.page.getByRole("group", { name: "Which values are walls?" });

/** Each file's size, whether the page must ask about its walls, and one of the values it lists. */
const SHARED_MAPS = [
  ["movingai/8room_000.map", "512 × 512", false, "@"],
  ["movingai/Berlin_0_256.map", "256 × 256", false, "@ 17,389 cells"],
  ["movingai/brc202d.map", "481 × 530", false, "T"],
  ["movingai/maze512-1-0.map", "512 × 512", false, "@"],
  ["movingai/maze512-32-0.map", "512 × 512", false, "@"],
  ["movingai/random512-10-0.map", "512 × 512", false, "T"],
  ["movingai/random512-40-0.map", "512 × 512", false, "T"],
  ["csv/pathfinding_map.txt", "25 × 25", false, "1 "],
  ["csv/testmap.csv", "48 × 64", true, "1 312 cells"],
  ["png/normal.png", "41 × 41", false, "black"],
  ["png/braid200.png", "201 × 201", false, "black"],
  ["ros/tb3_sandbox.pgm", "384 × 384", true, "grey 205 138,683 cells"],
  ["tiled/level_1.json", "20 × 40", true, "3 36 cells"],
  ["tiled/map_with_ladders.json", "17 × 20", true, "108 6 cells"],
];

inBrowser("your own maze", () => {
  it("loads and solves the public maps", needsData, onPlayground(async (app) => {
    for (const [path, size, asks, wall] of SHARED_MAPS) {
      const title = `^${path.split("/")[1]}, ${size}. `;
      await app.upload(data + path);
      if (asks) {
        await app.says(new RegExp(`${title}Which values are walls`));
        await app.press("Solve with these walls");
      }
      await app.says(new RegExp(`${title}1 exit reached. Shortest path: [\\d,]{2,} steps`));
      assert.ok(await values(app).getByRole("checkbox", { name: wall }).first().isChecked(), path);
    }
  }));

  it("says what a scenario or a ROS description is", needsData, onPlayground(async (app) => {
    await app.upload(`${data}movingai/brc202d.map.scen`);
    await app.complains(/Load the \.map file/);
    await app.upload(`${data}ros/tb3_sandbox.yaml`);
    await app.complains(/Load the \.pgm/);
  }));

  it("offers the tile layers of a Tiled map", onPlayground(async (app) => {
    const flipped = 0x8000_0007;
    const packed = gzipSync(Buffer.from(Uint32Array.of(0, flipped, 0, 0, 7, 0, 0, 0, 0).buffer)).toString("base64");
    const layer = { type: "tilelayer", width: 3, height: 3 };
    await app.upload(file("level.tmj", JSON.stringify({ layers: [
      { ...layer, name: "Sky", data: Array(9).fill(0) },
      { type: "objectgroup", name: "Enemies" },
      { type: "group", layers: [{ ...layer, name: "Rocks", encoding: "base64", compression: "gzip", data: packed }] },
      { ...layer, name: "Odd", compression: "zstd", data: packed },
    ] })));
    await app.says(/^level.tmj, 3 × 3/);
    const menu = app.page.getByRole("combobox", { name: "Layer" });
    assert.deepEqual(await menu.getByRole("option").allTextContents(), ["Sky", "Rocks", "Odd"]);
    await menu.selectOption("Rocks");
    await app.press("Solve with these walls");
    await app.says(/reached/);
    assert.deepEqual(app.request.grid, [".#.", ".#.", "..."]);
    await menu.selectOption("Odd");
    await app.complains(/compressed with zstd/);
  }));

  it("reads each spelling of a grid alike", onPlayground(async (app) => {
    const spellings = ["0,1,0\r\n0,0,0\r\n", "0;1;0;\n0;0;0;", "0 1 0\n0 0 0", "\n010\n000\n", " # \n   ",
      "[[0,1,0],[0,0,0]]", '{"grid": [".#.", "..."]}', '{"width": 3, "height": 2, "data": [0,1,0,0,0,0]}'];
    for (const [index, text] of spellings.entries()) {
      await app.upload(file(`grid${index}`, text));
      await app.says(new RegExp(`^grid${index}, 2 × 3.*reached`));
      assert.deepEqual(app.request.grid, [".#.", "..."], text);
    }
  }));

  it("asks before it takes a value for a wall, and shows values as text", onPlayground(async (app) => {
    const markup = "<img src=x onerror=alert(1)>";
    app.calls.length = 0;
    await app.type(`S,grass,E\n${markup},${markup},${markup}`);
    await app.says(/Which values are walls/);
    assert.deepEqual(app.calls, []);
    assert.ok(await values(app).getByText(markup).isVisible());
    assert.equal(await values(app).locator("img").count(), 0);
    await values(app).getByRole("checkbox", { name: "grass" }).uncheck();
    await app.press("Solve with these walls");
    await app.says(/Shortest path: 2 steps/);
    assert.deepEqual(app.request.grid, ["...", "###"]);
  }));

  it("takes a file that is dropped and text that is pasted anywhere", onPlayground(async (app) => {
    await app.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "ring.txt"));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, RING.join("\n"));
    await app.says(/^ring.txt, 7 × 9.*6 steps/);
    await app.page.evaluate(() => navigator.clipboard.writeText("S..E"));
    await app.canvas.press("Control+v");
    await app.says(/^Pasted text, 1 × 4.*3 steps/);
  }, { permissions: ["clipboard-read", "clipboard-write"] }));

  it("says plainly why a file does not load", onPlayground(async (app) => {
    for (const [content, reason] of [
      ["###\n##", /Row 1 has 2 cells, but row 0 has 3/],
      ["\n", /holds no grid/],
      [[0x89, 0x50, 0x4e, 0x47, 0], /picture is damaged/],
      [[1, 0, 2], /neither text nor a picture/],
      ["P5 4 4 255\nabc", /ends before its last pixel/],
      ['{"name": "x"}', /neither rows of cells nor/],
      ['{"width": 9000, "height": 9000, "data": [0]}', /draws up to/],
    ]) {
      await app.upload(file("bad", content));
      await app.complains(reason);
    }
    await app.type("##\n##");
    await app.says(/Every cell is a wall/);
  }));

  it("saves the picture as a PNG, which loads again", onPlayground(async (app) => {
    await app.use(RING);
    const [download] = await Promise.all([app.page.waitForEvent("download"), app.press("Save PNG")]);
    assert.equal(download.suggestedFilename(), "maze.png");
    await app.upload(file("saved.png", readFileSync(await download.path())));
    await app.says(/^saved.png, 336 × 432. Which values/);
    assert.ok(await values(app).getByRole("checkbox").count() > 2);
  }));
});
