import assert from "node:assert/strict";
import { it } from "node:test";
import { RING, inBrowser, onPlayground } from "./support/playground.js";

const openMore = (app) => app.page.getByText("Teleporters, one-way").click();

async function emptyBoard(app, kind) {
  await app.select("Size", "21x21");
  await app.select("Kind", kind);
  await app.settled();
  await app.says(/2 exits reached/);
  await app.press("Clear");
  await app.settled();
}

inBrowser("a board", () => {
  it("keeps its rarer tools off the first screen", onPlayground(async (app) => {
    assert.ok(await app.page.getByRole("radio", { name: "Teleporter" }).isHidden());
    assert.ok(await app.page.getByLabel("Wrap around").isHidden());
  }));

  it("has thin walls that are drawn between the cells", onPlayground(async (app) => {
    await emptyBoard(app, "Thin walls");
    assert.ok(await app.page.getByRole("radio", { name: "Sand" }).isDisabled());
    await app.choose("Wall");
    await app.drag([-0.4, 4.5], [9.4, 4.5]);
    await app.says(/No way out/);
    assert.deepEqual([(await app.grid())[3].slice(3, 7), app.request.sides], [[0, 2, 8, 0], { walls: "URDL" }]);
    await app.paints([3, 4.5], "wall");
    await app.choose("Erase");
    await app.drag([9, 4], [9, 5]);
    await app.says(/2 exits reached/);
    await app.paints([9, 4.5], "accent");
  }));

  it("has hexes, on which the pointer finds the right cell", onPlayground(async (app) => {
    await emptyBoard(app, "Hexes");
    await app.choose("Wall");
    await app.click([5, 7]);
    await app.click([6, 7]);
    assert.deepEqual([(await app.grid()).slice(5, 7).map((row) => row.indexOf("#")), app.request.hex], [[7, 7], "odd-r"]);
    await app.paints([5, 7], "wall");
    for (const cell of (await app.reply()).paths[0].cells.slice(2, -2)) await app.paints(cell, "accent");
  }));

  it("wraps around, and draws no line across itself", onPlayground(async (app) => {
    await app.use([".S#.#E."]);
    await app.says(/No way out/);
    await openMore(app);
    await app.select("Wrap around", "Left and right");
    await app.says(/: 3 steps/);
    await app.paints([0, 0.2], "accent");
    await app.paints([0, 3], null);
  }));

  it("has teleporters, placed by two clicks and removed by one", onPlayground(async (app) => {
    await app.use(RING);
    await openMore(app);
    await app.choose("Teleporter");
    await app.click([2, 1]);
    await app.click([2, 7]);
    await app.says(/: 3 steps/);
    assert.deepEqual(app.request.links, [{ from: [2, 1], to: [2, 7] }]);
    await app.click([2, 7]);
    await app.says(/: 6 steps/);
  }));

  it("has one-way cells that point the way they were drawn", onPlayground(async (app) => {
    await app.use(RING);
    await openMore(app);
    await app.choose("One way");
    await app.drag([1, 5], [1, 3]);
    await app.says(/: 10 steps/);
    assert.deepEqual([(await app.grid())[1], app.request.one_way], ["#..<<<..#", { "<": "L" }]);
    await app.drag([1, 3], [1, 5]);
    await app.says(/: 6 steps/);
  }));

  it("shows every view, whatever its kind", onPlayground(async (app) => {
    for (const kind of ["Thin walls", "Hexes"]) {
      await app.select("Kind", kind);
      const views = { "Breadth first": /visited/, "With a stack": /visited/, "All paths": /paths/, "Heat map": /reach/ };
      for (const [view, words] of Object.entries(views)) {
        await app.choose(view);
        await app.settled();
        await app.says(words);
      }
    }
  }));
});
