import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { it } from "node:test";
import { fileURLToPath } from "node:url";
import { CLIPBOARD, RING, file, inBrowser, onPlayground } from "./support/playground.js";

const data = fileURLToPath(new URL("../../../shared/data/", import.meta.url));
const needsData = { skip: !existsSync(data) && "../shared/data is absent" };
const values = (app) => app.page.getByRole("group", { name: "Which values are walls?" });

/** A picture in PGM, which browsers cannot show, of rows in which `greys` gives each character's level. */
function pgm(rows, greys, scale) {
  const pixels = rows.flatMap((row) => Array(scale).fill([...row].flatMap((cell) => Array(scale).fill(greys[cell])))).flat();
  return Buffer.concat([Buffer.from(`P5 ${rows[0].length * scale} ${rows.length * scale} 255\n`), Buffer.from(pixels)]);
}

/** Its doors are near each other by the margin, and far apart by the corridor. */
const WITH_MARGIN = [
  "             ",
  " #.###.##### ",
  " #.#.#...#.# ",
  " #.#.###.#.# ",
  " #.#...#...# ",
  " #.###.###.# ",
  " #...#...#.# ",
  " ###.#.#.#.# ",
  " #.....#...# ",
  " ########### ",
  "             ",
];

function tiledMap(layers, more = {}) {
  const tiles = Object.entries(layers).map(([name, cells]) =>
    ({ type: "tilelayer", name, width: 3, height: 3, data: cells }));
  const map = { type: "map", orientation: "orthogonal", width: 3, height: 3, layers: tiles, ...more };
  return file("level.tmj", JSON.stringify(map));
}

inBrowser("your own maze", () => {
  it("is solved as the server solves its file", needsData, onPlayground(async (app) => {
    for (const { file: name, fields, expect } of JSON.parse(readFileSync(`${data}mazes/expected.json`))) {
      if (Object.keys(fields).length) continue;
      await app.upload(`${data}mazes/${name}`);
      const steps = expect?.paths?.[0].steps ?? "[\\d,]+";
      if (expect?.status) await app.complains(new RegExp(`^${name} could not be loaded`));
      else await app.says(new RegExp(`^${name}, .* 1 exit reached. Shortest path: ${steps} steps`));
    }
  }));

  it("is read in each spelling alike", onPlayground(async (app) => {
    const spellings = ["1,0,1\r\n1,0,1\r\n1,0,1\r\n", "My maze\n1;0;1\n1;0;1\n1;0;1", "#.#\n#.#\n#.#\n",
      "int[][] maze = {{1, 0, 1}, // top\n{1, 0, 1}, {1, 0, 1}};", '{"grid": ["#.#", "#.#", "#.#"], "neighbors": 8}'];
    for (const [index, text] of spellings.entries()) {
      await app.upload(file(`grid${index}`, text));
      await app.says(new RegExp(`^grid${index}, 3 × 3.*: 2 steps`));
      assert.deepEqual(app.request.grid, ["#.#", "#.#", "#.#"], text);
    }
  }));

  it("is shown as the picture it is, and not solved round its margin", onPlayground(async (app) => {
    await app.upload(file("maze.pgm", pgm(WITH_MARGIN, { " ": 250, ".": 250, "#": 20 }, 8)));
    await app.says(/^maze.pgm.*1 exit reached/);
    const [{ steps, waypoints }] = (await app.reply()).paths;
    assert.ok(steps > 16 * 8, `${steps} steps`);
    await app.paints(waypoints[waypoints.length >> 1], "on-paper");
    assert.deepEqual(await app.pixel([28, 44]), [20, 20, 20, 255]);
    const asked = app.request;
    await app.reload();
    assert.deepEqual([app.request, await app.pixel([28, 44])], [asked, [20, 20, 20, 255]]);
  }));

  it("has a robot's unknown ground proposed as wall", onPlayground(async (app) => {
    await app.upload(file("map.pgm", pgm(["??#.#??", "??#.#??", "??#.#??"], { "?": 205, ".": 254, "#": 0 }, 10)));
    await app.page.getByRole("group", { name: "Which tones are walls?" }).waitFor();
    await app.page.getByRole("img", { name: "as it would load" }).waitFor();
    await app.press("Use this maze");
    await app.says(/^map.pgm/);
    assert.equal((await app.grid())[15], `${"#".repeat(30)}${".".repeat(10)}${"#".repeat(30)}`);
  }));

  it("is asked about by layer and by value, while the drawing stays", onPlayground(async (app) => {
    await app.use(RING);
    await app.upload(tiledMap({ Sky: [0, 0, 0, 0, 3, 0, 0, 0, 0], Rocks: [7, 0, 7, 7, 0, 7, 7, 0, 7] }));
    const menu = app.page.getByRole("combobox", { name: "Which layer?" });
    await menu.waitFor();
    assert.deepEqual(await menu.getByRole("option").allTextContents(), ["Sky", "Rocks"]);
    await menu.selectOption("Rocks");
    assert.ok(await values(app).getByRole("checkbox", { name: "7 6 cells" }).isChecked());
    await app.says(/^Pasted text.*6 steps/);
    await app.paints([1, 4], "accent");
    await app.press("Use this maze");
    await app.says(/^level.tmj, 3 × 3.*2 steps/);
    assert.deepEqual(app.request.grid, ["#.#", "#.#", "#.#"]);
  }));

  it("keeps the hexes of a hexagonal map", onPlayground(async (app) => {
    const hexagonal = { orientation: "hexagonal", staggeraxis: "x", staggerindex: "even" };
    await app.upload(tiledMap({ Land: [1, 0, 1, 1, 0, 1, 1, 0, 1] }, hexagonal));
    await app.says(/^level.tmj.*reached/);
    assert.equal(app.request.hex, "even-q");
    await app.paints([1, 0], "wall");
  }));

  it("may be masks, if the reader says so", onPlayground(async (app) => {
    await app.type("[[5, 5, 3],\n[13, 5, 4]]");
    await app.select("Are the numbers thin walls?", "walls URDL");
    await app.press("Use this maze");
    await app.says(/^Pasted text.*3 steps/);
    assert.deepEqual(app.request.grid, [[5, 5, 3], [13, 5, 4]]);
  }));

  it("has its values shown as text, and can be given other walls", onPlayground(async (app) => {
    const markup = "<img src=x onerror=alert(1)>";
    await app.type(JSON.stringify([["S", "grass", "E"], [markup, markup, markup]]));
    await values(app).getByText(markup).waitFor();
    assert.equal(await values(app).locator("img").count(), 0);
    await app.press("Use this maze");
    await app.says(/Shortest path: 4 steps/);
    await app.press("Choose other walls");
    await values(app).getByRole("checkbox", { name: "grass" }).uncheck();
    await values(app).getByRole("checkbox", { name: markup }).check();
    await app.press("Use this maze");
    await app.says(/Shortest path: 2 steps/);
    assert.deepEqual(app.request.grid, ["...", "###"]);
  }));

  it("can be read the way that the server's doubt suggests", onPlayground(async (app) => {
    await app.type("#####\nS.\t.E\n#####");
    await app.press("Read as characters");
    await values(app).getByRole("checkbox", { name: "\\t" }).uncheck();
    await app.press("Use this maze");
    await app.says(/^Pasted text, 3 × 5.*4 steps/);
  }));

  it("waits for an entry if it has none", onPlayground(async (app) => {
    await app.type("####\n#..#\n####");
    await app.says(/no entry yet/);
    await app.click([1, 1]);
    await app.says(/No way out: no exit is marked/);
  }));

  it("is taken at once when dropped, and after a look when pasted", onPlayground(async (app) => {
    await app.drop(file("ring.txt", RING.join("\n")));
    await app.says(/^ring.txt, 7 × 9.*6 steps/);
    await app.page.evaluate(() => navigator.clipboard.writeText("S..E"));
    await app.canvas.press("Control+v");
    await app.press("Cancel");
    await app.says(/^ring.txt/);
    await app.canvas.press("Control+v");
    await app.press("Use this maze");
    await app.says(/^Pasted text, 1 × 4.*3 steps/);
  }, CLIPBOARD));

  it("leaves the maze as it is when the file is none", onPlayground(async (app) => {
    await app.use(RING);
    const letter = "Dear Sir,\n\nThank you for your letter of last week.\nI will write again soon.\n";
    for (const [name, content] of Object.entries({ letter, empty: "\n", binary: [1, 0, 2], cut: "P5 4 4 255\nabc" })) {
      await app.upload(file(name, content));
      await app.complains(new RegExp(`^${name} could not be loaded\\. \\w+`));
      await app.says(/^Pasted text.*6 steps/);
      await app.paints([1, 4], "accent");
    }
    await app.upload(file("long", `${".".repeat(20_000)}\n`.repeat(2)));
    await app.complains(/draws up to/);
  }));

  it("is saved as a PNG of the whole grid", onPlayground(async (app) => {
    await app.use(RING);
    const { name, buffer } = await app.download("Save PNG");
    assert.deepEqual([name, buffer.readUInt32BE(16), buffer.readUInt32BE(20)], ["maze.png", 9 * 48, 7 * 48]);
  }));
});
