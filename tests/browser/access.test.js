import assert from "node:assert/strict";
import { it } from "node:test";
import { PHONE, RING, eventually, inBrowser, onPlayground } from "./support/playground.js";

async function pressKeys(app, keys) {
  for (const key of keys.split(" ")) await app.page.keyboard.press(key);
}

inBrowser("the page", () => {
  it("follows the system's theme, and the button", onPlayground(async (app) => {
    const brightness = async () =>
      Number(/\d+/.exec(await app.page.evaluate(() => getComputedStyle(document.body).backgroundColor)));
    assert.ok((await brightness()) < 50);
    await app.select("Size", "61x101");
    await app.paints([0, 3], "wall");
    await app.press("Dark theme");
    assert.ok((await brightness()) > 200);
    await app.paints([0, 3], "wall");
  }, { colorScheme: "dark" }));

  it("edits, zooms, pans and changes tab by keyboard", onPlayground(async (app) => {
    await app.use(RING);
    await app.page.getByRole("radio", { name: "Move" }).focus();
    await pressKeys(app, "ArrowRight ArrowRight ArrowRight ArrowRight");
    await app.canvas.focus();
    await pressKeys(app, "ArrowRight ArrowRight Enter");
    await app.says(/: 10 steps/);
    await app.says(/\[1, 3\] wall/, app.page.locator("#readout"));

    const fitted = await app.camera();
    await pressKeys(app, "Shift+ArrowRight");
    assert.ok((await app.camera()).x < fitted.x);
    await pressKeys(app, "-");
    assert.ok((await app.camera()).scale < fitted.scale);
    await pressKeys(app, "0");
    assert.deepEqual(await app.camera(), fitted);

    await app.page.getByRole("tab", { name: "Maze", exact: true }).press("ArrowRight");
    await app.says(/The flood covers/);
    await app.canvas.press("Space");
    await eventually(() => assert.deepEqual(app.request.entry, [1, 3]));
  }));

  it("names every control", onPlayground(async (app) => {
    await app.choose("Depth first");
    for (const tab of ["Maze", "Regions", "Your own maze"]) {
      await app.tab(tab);
      await app.settled();
      const tree = await app.page.locator("body").ariaSnapshot();
      assert.match(tree, /- slider "Speed"/);
      assert.doesNotMatch(tree, /- (button|radio|checkbox|slider|combobox|textbox|tab|application)(?! ")\b/);
    }
  }));

  it("fits a phone, where fingers drag and pinch", onPlayground(async (app) => {
    for (const tab of ["Regions", "Your own maze", "Maze"]) {
      await app.tab(tab);
      await app.settled();
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    }
    await app.use(RING);
    await app.touch([await app.pointOf([1, 1])], [await app.pointOf([1, 4])]);
    await app.says(/: 3 steps/);

    const { scale } = await app.camera();
    const [x, y] = await app.pointOf([4, 4]);
    await app.touch([[x - 40, y], [x + 40, y]], [[x - 80, y], [x + 80, y]]);
    await eventually(async () => assert.ok(Math.abs((await app.camera()).scale / scale - 2) < 0.05));
  }, PHONE));

  it("neither paints nor plays when two fingers pinch", onPlayground(async (app) => {
    async function pinch(cell) {
      const [x, y] = await app.pointOf(cell);
      app.calls.length = 0;
      await app.touch([[x, y]], [[x + 3, y]], [[x + 3, y], [x + 60, y]], [[x - 40, y], [x + 100, y]]);
      await app.settled();
      assert.deepEqual(app.calls, []);
    }
    await app.use(RING);
    await app.choose("Wall");
    await pinch([1, 3]);
    await app.touch([await app.pointOf([1, 3])]);
    await app.says(/: 10 steps/);
    await app.tab("Regions");
    await app.choose("Match-3");
    await app.settled();
    await pinch([4, 4]);
  }, PHONE));

  it("has a phone's modes, picture and player on one screen", onPlayground(async (app) => {
    for (const tab of ["Maze", "Regions"]) {
      await app.tab(tab);
      await app.choose("Depth first");
      await app.settled();
      for (const part of [app.page.getByRole("radio", { name: "Depth first" }), app.canvas, app.page.locator("#play")]) {
        const { y, height } = await part.boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `${tab}: ${part} ends at ${y + height}`);
      }
    }
  }, PHONE));
});
