import assert from "node:assert/strict";
import { it } from "node:test";
import { eventually, inBrowser, onPlayground } from "./support/playground.js";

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
    await show(app, "Match-3");
    const { from, to, swapped } = findSwap(app.request.grid, true);
    app.calls.length = 0;
    await app.click(from);
    await app.click(to);
    await app.says(/lines? cleared/);
    await app.settled();
    assert.deepEqual(app.calls[0].body, { min_line: 3, grid: swapped });
    assert.equal(hasLine(app.request.grid), false);
  }));

  it("takes back a dragged swap that makes no line", onPlayground(async (app) => {
    await show(app, "Match-3");
    const { grid } = app.request;
    const { from, to } = findSwap(grid, false);
    await app.drag(from, to);
    await app.says(/the tiles go back/);
    await app.tab("Maze");
    await app.tab("Regions");
    await app.says(/^Swap two/);
    await eventually(() => assert.deepEqual(app.request.grid, grid));
  }));
});
