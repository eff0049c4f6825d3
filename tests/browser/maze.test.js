import assert from "node:assert/strict";
import { it } from "node:test";
import { RING, eventually, inBrowser, onPlayground } from "./support/playground.js";

inBrowser("the maze", () => {
  it("opens solved, with the server's path drawn", onPlayground(async (app) => {
    const [path] = (await app.reply()).paths;
    await app.says(new RegExp(`^2 exits reached. Shortest path: ${path.steps} steps`));
    for (const turn of path.waypoints.slice(1, -1)) await app.paints(turn, "accent");
    await app.paints([0, 3], "wall");
  }));

  it("generates each kind", onPlayground(async (app) => {
    const grids = {};
    for (const kind of ["Perfect", "With loops", "Caves", "Open"]) {
      await app.page.getByLabel("Kind").selectOption({ label: kind });
      await app.press("Generate a new maze");
      await app.settled();
      await app.says(/2 exits reached/);
      grids[kind] = app.request.grid.join("");
    }
    const openCells = (kind) => grids[kind].replaceAll("#", "").length;
    // A tree over 12 by 20 rooms, and three doors.
    assert.equal(openCells("Perfect"), 2 * 12 * 20 - 1 + 3);
    assert.ok(openCells("With loops") > openCells("Perfect"));
    assert.match(grids.Caves, /^#{41}.*\.{3}/);
    assert.match(grids.Open, /^[.:~]*~[.:~]*$/);
  }));

  it("follows walls and priced ground as they are drawn", onPlayground(async (app) => {
    await app.use(RING);
    await app.choose("Sand");
    await app.click([1, 4]);
    await app.says(/6 steps, cost 8\./);
    await app.choose("Water");
    await app.drag([1, 3], [1, 5]);
    await app.says(/: 10 steps\./);
    await app.settled();
    assert.equal(app.request.grid[1], "#..~~~..#");
    assert.deepEqual(app.request.costs, { "~": 8 });
    await app.paints([3, 4], "accent");
    await app.choose("Wall");
    await app.drag([1, 4], [3, 4]);
    await app.says(/No way out/);
    await app.choose("Erase");
    await app.drag([1, 3], [1, 5]);
    await app.says(/: 6 steps\./);
  }));

  it("follows the entry and exits as they are dragged, added and removed", onPlayground(async (app) => {
    await app.use(RING);
    await app.drag([1, 1], [5, 1]);
    await app.says(/: 10 steps/);
    await app.drag([1, 7], [3, 2]);
    await app.says(/: 3 steps/);
    await app.choose(/^Exit/);
    await app.click([0, 1]);
    await app.says(/2 exits reached/);
    await app.click([3, 2]);
    await app.click([0, 1]);
    await eventually(async () => assert.equal((await app.reply()).exit_rule, "border"));
    await app.says(/1 exit reached. Shortest path: 5 steps/);
  }));

  it("applies the tool to the very cell under the pointer, however small", onPlayground(async (app) => {
    await app.select("Kind", "Open");
    await app.select("Size", "61x101");
    await app.settled();
    const { entry, exits } = app.request;
    await app.choose("Wall");
    await app.drag([entry[0], 1], [entry[0], 4]);
    assert.equal((await app.grid())[entry[0]].slice(1, 5), "####");
    await app.choose(/^Exit/);
    await app.click([2, 100]);
    await app.settled();
    assert.deepEqual([app.request.entry, app.request.exits], [entry, [...exits, [2, 100]]]);
  }));

  it("joins walls that touch at a corner", onPlayground(async (app) => {
    await app.use(["S..#.", "..#..", "...#E"]);
    await app.says(/No way out/);
    await app.paints([0.5, 2.5], "wall");
    await app.paints([1.5, 2.5], "wall");
  }));

  it("keeps the readout true while the pointer rests", onPlayground(async (app) => {
    await app.use(RING);
    await app.choose("Wall");
    await app.page.mouse.click(...(await app.pointOf([1, 4])));
    await app.says(/^\[1, 4\] wall/, app.page.locator("#readout"));
    await app.page.keyboard.press("Control+z");
    await app.says(/^\[1, 4\] floor/, app.page.locator("#readout"));
  }));

  it("rings the cells that still wait when the search ends", onPlayground(async (app) => {
    await app.use([".....", "S....", ".....", "E...."]);
    await app.choose("With a stack");
    await app.progressIs(/^Done/);
    const visited = (await app.reply()).trace.cells.map(String);
    assert.ok(!visited.includes("1,1"));
    await app.paints([1, 1.22], "accent");
    await app.choose("Breadth first");
    await app.progressIs(/^Done/);
    await app.paints([0, 2.22], "accent");
    await app.paints([0, 4.22], null);
  }, { reducedMotion: "reduce" }));

  it("keeps a paused search's place over a change of tab", onPlayground(async (app) => {
    await app.use(RING);
    await app.choose("Depth first");
    await app.settled();
    await app.page.getByLabel("Position").fill("5");
    await app.tab("Regions");
    await app.says(/The flood covers/);
    await app.tab("Maze");
    await app.settled();
    await app.progressIs(/^Visiting: 5 of/);
    assert.equal(await app.page.locator("#play").textContent(), "Play");
  }));

  for (const [name, search] of [["Depth first", "dfs"], ["With a stack", "dfs_stack"]]) {
    it(`steps through ${search} and backs out of the dead end`, onPlayground(async (app) => {
      await app.use(RING);
      await app.choose(name);
      await app.progressIs(/^Done/);
      assert.equal(app.request.search, search);
      await app.page.getByLabel("Position").fill("5");
      await app.progressIs(/^Visiting: 5 of/);
      await app.paints([5, 1], "accent");
      await app.press("Step");
      await app.progressIs(/^Backtracking: 5 of/);
      await app.paints([5.3, 1], "abandoned");
      await app.press("Step back");
      await app.press("Step back");
      await app.paints([5, 1], null);
    }, { reducedMotion: "reduce" }));
  }

  it("plays and pauses bfs at the chosen speed", onPlayground(async (app) => {
    await app.page.clock.install();
    await app.page.clock.pauseAt(Date.now() + 60_000);
    await app.choose("Breadth first");
    await app.progressIs(/^Visiting: 1 of/);
    await app.page.getByLabel("Speed").fill("0");
    await app.page.clock.runFor(3500);
    await app.progressIs(/^Visiting: 4 of/);
    await app.press("Pause");
    await app.page.clock.runFor(3000);
    await app.progressIs(/^Visiting: 4 of/);
    await app.page.getByLabel("Speed").fill("100");
    await app.press("Play");
    await app.page.clock.runFor(1000);
    await app.progressIs(/^Done/);
  }));

  it("steps through all paths", onPlayground(async (app) => {
    await app.use(RING);
    await app.choose("All paths");
    await app.says(/2 paths in all/);
    await app.progressIs(/Path 1 of 2: 6 steps/);
    await app.press("Next path");
    await app.progressIs(/Path 2 of 2: 10 steps/);
    await app.paints([3, 4], "accent");
    await app.paints([1, 4], null);
  }));

  it("takes no entry for an exit in the heat map, and shows sand through it", onPlayground(async (app) => {
    await app.use(["#####", "S...#", "#####"]);
    await app.choose("Sand");
    await app.click([1, 2]);
    await app.choose("Heat map");
    await app.says(/No exit is marked. The entry reaches 4 cells, and the farthest costs 5\./);
    await app.paints([1.2, 2.2], "sand");
    assert.notDeepEqual(await app.pixel([1.42, 2.42]), await app.colour("sand"));
  }));

  it("shows distances as a heat map with flow arrows", onPlayground(async (app) => {
    await app.use(RING);
    await app.choose("Heat map");
    await app.says(/18 cells can reach an exit. From the farthest it costs 10\./);
    await app.paints([1.45, 7.45], "heat-0");
    await app.paints([4.9, 1], "on-deep");
    await app.page.mouse.move(...(await app.pointOf([3, 4])));
    await app.says(/\[3, 4\] floor, 5 to an exit/, app.page.locator("#readout"));
    const withArrows = await app.canvas.screenshot();
    await app.page.getByLabel("Flow arrows").uncheck();
    await app.settled();
    assert.ok(!withArrows.equals(await app.canvas.screenshot()));
  }));
});
