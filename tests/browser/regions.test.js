import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, file, inBrowser, onPlayground } from "./support/playground.js";

const hasLine = (rows) =>
  [...rows, ...[...rows[0]].map((_, col) => rows.map((row) => row[col]).join(""))].some((line) => /(.)\1\1/.test(line));

/** A tile whose swap with the one on its right does, or does not, make a line, and the board after it. */
function findSwap(grid, makesLine) {
  for (const [row, line] of grid.entries()) {
    for (let col = 0; col + 1 < line.length; col++) {
      const swapped = [...grid];
      swapped[row] = line.slice(0, col) + line[col + 1] + line[col] + line.slice(col + 2);
      if (hasLine(swapped) === makesLine) return { from: [row, col], to: [row, col + 1], swapped };
    }
  }
  throw new Error(`No such swap on ${grid}`);
}

/** Opens match-3, and gives its board. */
async function play(app) {
  await show(app, "Match-3");
  return app.request.grid;
}

/** The board as the page has it, which is what the next hint asks about. */
async function boardNow(app) {
  await app.settled();
  await app.press("Give a hint");
  return app.grid();
}

async function show(app, mode) {
  await app.tab("Regions");
  await app.choose(mode);
  await app.settled();
}

inBrowser("the regions", () => {
  for (const [name, search] of [["Breadth first", "bfs"], ["Depth first", "dfs"]]) {
    it(`floods from a clicked tile by ${search}`, onPlayground(async (app) => {
      await show(app, name);
      await app.click([2, 3]);
      await app.settled();
      assert.equal(app.calls.at(-1).route, "/v1/flood");
      assert.deepEqual([app.request.entry, app.request.search], [[2, 3], search]);
      const { size, cells, value } = await app.reply();
      await app.says(new RegExp(`covers ${size} tile`));
      await app.progressIs(new RegExp(`: ${size} of ${size} `));
      for (const [row, col] of cells) await app.paints([row + 0.3, col + 0.3], `tile-${"rygbv".indexOf(value)}`);
    }));
  }

  it("shows all regions, with and without diagonal neighbours", onPlayground(async (app) => {
    await show(app, "All regions");
    const { count } = await app.reply();
    await app.says(new RegExp(`^${count} regions`));
    await app.page.getByLabel("Diagonal neighbours").check();
    await app.settled();
    assert.equal(app.request.neighbors, 8);
    await app.says(new RegExp(`^${(await app.reply()).count} regions`));
  }));

  it("clears the lines that a swap makes", onPlayground(async (app) => {
    const { from, to, swapped } = findSwap(await play(app), true);
    app.calls.length = 0;
    await app.click(from);
    await app.click(to);
    await app.says(/lines? cleared/);
    await app.settled();
    assert.deepEqual(app.calls[0].body, { min_line: 3, grid: swapped });
    assert.equal(hasLine(app.request.grid), false);
    assert.ok((await app.reply()).regions[0].lines.length > 0, "the call that found a line is the one shown");
  }));

  it("takes back a dragged swap that makes no line", onPlayground(async (app) => {
    const grid = await play(app);
    const { from, to } = findSwap(grid, false);
    await app.drag(from, to);
    await app.says(/the tiles go back/);
    assert.deepEqual(await boardNow(app), grid);
  }));

  it("takes back a swap whose call fails or is cut short", onPlayground(async (app) => {
    const grid = await play(app);
    const { from, to } = findSwap(grid, false);
    const held = await app.hold("regions");
    await app.drag(from, to);
    await eventually(() => held[0].abort());
    await app.says(/does not answer/);
    assert.deepEqual(await boardNow(app), grid);

    await app.drag(from, to);
    await eventually(() => assert.equal(held.length, 2));
    await app.choose("Paint bucket");
    await app.page.unrouteAll();
    assert.deepEqual(await play(app), grid);
  }));

  it("lets a selection go, and swaps the pair that is dragged", onPlayground(async (app) => {
    const grid = await play(app);
    app.calls.length = 0;
    await app.click([2, 2]);
    await app.click([2, 2]);
    await app.click([2, 3]);
    await app.canvas.press("Escape");
    await app.click([2, 2]);
    await app.drag([2, 3], [2, 4]);
    await app.settled();
    assert.deepEqual(app.calls[0].body.grid, grid.with(2, grid[2].slice(0, 3) + grid[2][4] + grid[2][3] + grid[2].slice(5)));
  }));

  it("gives a hint from one batch, which makes a line", onPlayground(async (app) => {
    await play(app);
    app.calls.length = 0;
    await app.press("Give a hint");
    await app.says(/Try swapping/);
    assert.deepEqual(app.calls.map(({ route }) => route), ["/v1/batch"]);
    const [from, to] = (await app.page.getByRole("status").textContent()).match(/\[.*?\]/g).map((cell) => JSON.parse(cell));
    await app.drag(from, to);
    await app.says(/lines? cleared/);
  }));

  it("says when no move is left", onPlayground(async (app) => {
    await play(app);
    // The tiles then come in turn, so that equal ones lie on diagonals.
    await app.page.evaluate(() => {
      let dealt = 0;
      Math.random = () => ((dealt++ % 5) + 0.5) / 5;
    });
    await app.press("New board");
    await app.says(/^No move is left/);
  }));

  it("shows the shapes of unflooded tiles in the dark", onPlayground(async (app) => {
    await show(app, "Breadth first");
    const flooded = (await app.reply()).cells.map(String);
    const [row, col] = app.request.grid.flatMap((line, r) => [...line].map((tile, c) => tile === "b" && [r, c]))
      .find((cell) => cell && !flooded.includes(String(cell)));
    const brightness = (cell) => app.pixel(cell).then(([red, green, blue, opacity]) => (red + green + blue) * opacity);
    assert.ok(await brightness([row, col]) > 2 * await brightness([row + 0.3, col + 0.3]));
  }, { colorScheme: "dark" }));

  it("fills an area of a dropped picture, and takes it back", onPlayground(async (app) => {
    await show(app, "Paint bucket");
    const halves = await app.page.evaluate(() => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 9, height: 5 });
      canvas.getContext("2d").fillRect(4, 0, 1, 5);
      return canvas.toDataURL().split(",")[1];
    });
    await app.drop(file("halves.png", Buffer.from(halves, "base64")));
    await app.page.getByRole("application", { name: "5 rows by 9" }).waitFor();
    await app.choose("Blue");
    await app.click([2, 1]);
    await app.says(/filled 20 pixels/);
    await app.paints([4, 3], "tile-3");
    await app.paints([2, 6], "on-deep");
    await app.press("Undo");
    await app.paints([4, 3], "on-deep");
    await app.drop(file("notes.txt", "no picture"));
    await app.complains(/^notes.txt could not be loaded/);
  }));
});
