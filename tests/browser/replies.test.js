import assert from "node:assert/strict";
import { it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { RING, eventually, inBrowser, onPlayground } from "./support/playground.js";

/** Walls off the short way round the ring while the server is kept from answering. */
async function editUnanswered(app) {
  await app.use(RING);
  await app.choose("Wall");
  const held = await app.hold("paths");
  await app.click([1, 5]);
  await eventually(() => assert.equal(held.length, 1));
  return held;
}

async function succeedsOnRetry(app) {
  await app.paints([1, 3], null);
  await app.page.unrouteAll();
  await app.press("Try again");
  await app.says(/: 10 steps/);
  assert.ok(await app.page.getByRole("alert").isHidden());
}

inBrowser("a reply", () => {
  it("that is late is waited for, with the old path faded", onPlayground(async (app) => {
    const held = await editUnanswered(app);
    await app.says(/^Solving…$/);
    await eventually(async () => assert.ok((await app.pixel([1, 3]))[3] < 64));
    await held[0].continue();
    await app.says(/: 10 steps/);
    await app.paints([3, 4], "accent");
  }));

  it("that fails leaves no old path, and can be tried again", onPlayground(async (app) => {
    await (await editUnanswered(app))[0].fulfill({ status: 502, body: "<h1>Bad gateway</h1>" });
    await app.complains(/answered 502/);
    await app.says(/not from mazed/);
    await succeedsOnRetry(app);
  }));

  it("that never comes is given up", onPlayground(async (app) => {
    await app.page.clock.install();
    await editUnanswered(app);
    await app.page.clock.fastForward(31_000);
    await app.complains(/No reply came in 30 seconds/);
    await succeedsOnRetry(app);
  }));

  it("that hangs does not hold up another question", onPlayground(async (app) => {
    await editUnanswered(app);
    await app.choose("Heat map");
    await app.says(/can reach an exit/);
  }));

  it("is shown while edits go on, and only the newest edit is sent next", onPlayground(async (app) => {
    await app.use(RING);
    const held = await app.hold("paths");
    await app.choose("Entry");
    for (const cell of [[1, 3], [1, 4], [1, 5]]) await app.page.mouse.click(...(await app.pointOf(cell)));
    await eventually(() => assert.equal(held.length, 1));
    await held[0].continue();
    await eventually(() => held[1].continue());
    await app.says(/: 2 steps/);
    assert.deepEqual(held.map((call) => call.request().postDataJSON().entry), [[1, 3], [1, 5]]);
  }));

  it("that takes 120 ms still lets the path follow a drag", onPlayground(async (app) => {
    await app.use([`S${".".repeat(39)}`, `${".".repeat(39)}E`]);
    await app.page.route("**/v1/paths", (call) => sleep(120).then(() => call.continue()));
    const points = await Promise.all(Array.from({ length: 36 }, (_, col) => app.pointOf([0, col])));
    const headlines = new Set();
    await app.page.mouse.move(...points[0]);
    await app.page.mouse.down();
    for (const point of points) {
      await app.page.mouse.move(...point);
      await sleep(30);
      headlines.add(/\d+ steps/.exec(await app.page.getByRole("status").textContent())?.[0]);
    }
    assert.ok(headlines.size > 3, [...headlines].join());
  }));
});
