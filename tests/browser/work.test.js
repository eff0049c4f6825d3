import assert from "node:assert/strict";
import { it } from "node:test";
import { CLIPBOARD, RING, eventually, inBrowser, newPage, onPlayground } from "./support/playground.js";

/** Draws some of everything on the ring, and gives the request that it comes to. */
async function drawEverything(app) {
  await app.use(RING);
  await app.page.getByText("Teleporters, one-way").click();
  for (const [tool, from, to] of [
    ["Sand", [1, 3]], ["Water", [1, 4]], [/^Exit/, [5, 1]], ["One way", [3, 3], [3, 4]], ["Teleporter", [2, 1], [3, 6]],
  ]) {
    await app.choose(tool);
    await app.drag(from, to);
  }
  await app.select("Wrap around", "x");
  await app.settled();
  assert.deepEqual(Object.keys(app.request).sort().join(" "), "costs entry exits format grid links one_way wrap");
  return app.request;
}

const isDark = (page) => page.getByRole("button", { name: "Dark theme" }).getAttribute("aria-pressed");

inBrowser("the work", () => {
  it("is undone and redone a stroke at a time, by buttons and keys", onPlayground(async (app) => {
    await app.use(RING);
    const states = [await app.grid()];
    await app.choose("Sand");
    for (const row of [1, 3]) {
      await app.drag([row, 2], [row, 5]);
      states.push(await app.grid());
    }
    const acts = { "Undo": 1, "Control+z": 0, "Control+Shift+z": 1, "Redo": 2, "Meta+z": 1, "Control+y": 2 };
    for (const [act, state] of Object.entries(acts)) {
      await (act.includes("+") ? app.page.keyboard.press(act) : app.press(act));
      assert.deepEqual(await app.grid(), states[state], act);
    }
    assert.ok(await app.page.getByRole("button", { name: "Redo" }).isDisabled());
  }));

  it("comes back after Generate, Clear, or a change of kind or size", onPlayground(async (app) => {
    const drawn = await drawEverything(app);
    for (const [control, option] of [["Generate a new maze"], ["Clear"], ["Kind", "Hexes"], ["Size", "21x21"]]) {
      await (option ? app.select(control, option) : app.press(control));
      assert.notDeepEqual(await app.grid(), drawn.grid);
      await app.press("Undo");
      await app.settled();
      assert.deepEqual(app.request, drawn);
    }
  }));

  it("survives a reload, with the options, the tab and the theme", onPlayground(async (app) => {
    await drawEverything(app);
    await app.choose("Depth first");
    await app.page.getByLabel("Diagonal moves").check();
    await app.press("Dark theme");
    await app.settled();
    const asked = app.request;
    await app.tab("Regions");
    await app.choose("All regions");
    await app.settled();
    await app.reload();
    await app.says(/^\d+ regions/);
    assert.equal(await isDark(app.page), "true");
    await app.tab("Maze");
    await app.settled();
    assert.deepEqual(app.request, asked);
  }));

  it("opens from a link for someone else, of which the server hears nothing", onPlayground(async (app, t) => {
    const drawn = await drawEverything(app);
    await app.press("Dark theme");
    app.calls.length = 0;
    await app.press("Copy link");
    await app.page.getByRole("button", { name: "Copied" }).waitFor();
    const link = await app.page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual([app.calls, link.split("#")[0]], [[], `${app.server.url}/`]);

    const other = await newPage(t);
    const [call] = await Promise.all([other.waitForRequest("**/v1/paths"), other.goto(link)]);
    assert.deepEqual(call.postDataJSON(), drawn);
    assert.equal(await isDark(other), "true");
  }, CLIPBOARD));

  it("is not lost to a link, whole or damaged", onPlayground(async (app) => {
    const linked = await app.grid();
    await app.press("Copy link");
    await app.page.getByRole("button", { name: "Copied" }).waitFor();
    const link = await app.page.evaluate(() => navigator.clipboard.readText());
    await app.use(RING);
    const own = await app.grid();
    await app.page.goto(link.slice(0, -20));
    await app.complains(/link is damaged/);
    assert.deepEqual(await app.grid(), own);
    await app.press("Dismiss");
    await app.page.goto(link);
    await eventually(async () => assert.deepEqual(await app.grid(), linked));
    await app.press("Undo");
    assert.deepEqual(await app.grid(), own);
  }, CLIPBOARD));

  it("is saved as a file that loads back the same, and that the API takes", onPlayground(async (app) => {
    const drawn = await drawEverything(app);
    const { paths } = await app.reply();
    const saved = await app.download("Save file");
    await app.press("Generate a new maze");
    await app.upload(saved);
    await app.says(/^maze.json\./);
    assert.deepEqual(app.request, drawn);
    const response = await fetch(`${app.server.url}/v1/paths`, { method: "POST", body: saved.buffer });
    assert.deepEqual((await response.json()).paths, paths);
  }));
});
