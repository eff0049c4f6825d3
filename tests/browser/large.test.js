import assert from "node:assert/strict";
import { it } from "node:test";
import { inBrowser, onPlayground } from "./support/playground.js";

const SIDE = 2000;

/** An open field with a wall down the middle that has a gap at the bottom. */
function field() {
  const divided = `${".".repeat(SIDE / 2)}#${".".repeat(SIDE / 2 - 1)}`;
  const rows = [`S${divided.slice(1, -1)}E`, ...Array(SIDE - 2).fill(divided), ".".repeat(SIDE)];
  return { name: "field.txt", mimeType: "text/plain", buffer: Buffer.from(rows.join("\n")) };
}

inBrowser("a large maze", () => {
  it("is sent once, packed, and pans and zooms without a call", onPlayground(async (app) => {
    await app.upload(field());
    await app.says(/2,000 × 2,000.*5,997 steps/);
    assert.deepEqual([app.request.keep, app.request.grid.bits], [true, 1]);
    await app.drag([0, 0], [1500, 500]);
    await app.settled();
    assert.deepEqual([typeof app.request.grid_id, app.request.grid], ["string", undefined]);
    const [row, col] = app.request.entry;
    assert.ok(Math.hypot(row - 1500, col - 500) < 10);

    app.calls.length = 0;
    const fitted = await app.camera();
    await app.drag([800, 200], [800, 600]);
    assert.ok(Math.abs((await app.camera()).x - fitted.x - 400 * fitted.scale) < 2);
    await app.page.mouse.move(...(await app.pointOf([900, 1000])));
    await app.page.mouse.wheel(0, -1000);
    await app.paints([900, 1000], "wall");
    assert.ok((await app.camera()).scale > 8 * fitted.scale);
    await app.press("Fit to view");
    assert.deepEqual(await app.camera(), fitted);
    assert.deepEqual(app.calls, []);
  }));

  it("is sent again after an edit, and when the server has dropped it", onPlayground(async (app) => {
    await app.select("Size", "301x501");
    await app.settled();
    await app.choose("Water");
    await app.click([150, 250]);
    await app.settled();
    assert.deepEqual([app.request.grid.bits, app.request.costs], [8, { 3: 8 }]);
    assert.equal(app.request.keep, undefined);
    await app.choose("All paths");
    await app.settled();
    assert.equal(app.request.keep, true);

    // Other grids push this one out of the server's cache.
    for (let other = 0; other < 12; other++) {
      const grid = { width: 500, height: 500, bits: 8, data: Buffer.alloc(500 * 500, other).toString("base64") };
      const body = JSON.stringify({ grid, keep: true, entry: [0, 0], format: "none" });
      assert.equal((await fetch(`${app.server.url}/v1/flood`, { method: "POST", body })).status, 200);
    }
    app.calls.length = 0;
    await app.choose("Shortest path");
    await app.settled();
    assert.deepEqual(app.calls.map(({ body }) => (body.grid_id ? "id" : "grid")), ["id", "grid"]);
    await app.says(/2 exits reached/);
  }, { server: { flags: ["--max-kept", "1000000"] } }));
});
