import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { it } from "node:test";
import { startServer } from "../contract/support/server.js";
import { CLIPBOARD, RING, eventually, inBrowser, newPage, onPlayground } from "./support/playground.js";

const KEY = "open-sesame";
const { permissions } = CLIPBOARD;
const withKey = { env: { MAZED_API_KEY: KEY } };

async function copied(app, language) {
  await app.tab(language);
  await app.press("Copy");
  await app.page.getByRole("button", { name: "Copied" }).waitFor();
  return app.page.evaluate(() => navigator.clipboard.readText());
}

const runInShell = (input, env) =>
  JSON.parse(execFileSync("bash", { input, env: { PATH: process.env.PATH, ...env }, stdio: "pipe" }));

/** Opens an empty page that another port of this machine serves. */
async function pageElsewhere(t) {
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<title>A game</title>"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  const page = await newPage(t);
  t.after(() => site.close());
  await page.goto(`http://localhost:${site.address().port}/`);
  return page;
}

inBrowser("the API", () => {
  it("is shown as curl and fetch that give the same reply", onPlayground(async (app, t) => {
    await app.use(RING);
    const reply = await app.reply();
    assert.equal(reply.paths[0].steps, 6);
    await app.says(/^200 · [\d.,]+ ms round trip · decode [\d.]+, .*solve [\d.]+/, app.page.locator("#timing"));
    assert.deepEqual(runInShell(await copied(app, "curl")), reply);
    const script = await copied(app, "fetch");
    const page = await pageElsewhere(t);
    assert.deepEqual(await page.evaluate(`(async () => { ${script}; return reply; })()`), reply);
  }, { permissions }));

  it("copies the whole of a request that is too long to show", onPlayground(async (app) => {
    const rows = ["S", ...Array(998).fill("."), "E"].map((first) => first.padEnd(1000, "."));
    await app.upload({ name: "wide.txt", mimeType: "text/plain", buffer: Buffer.from(rows.join("\n")) });
    await app.says(/999 steps/);
    await app.says(/more characters, which Copy includes/, app.page.getByRole("tabpanel", { name: "curl" }));
    assert.equal(runInShell(await copied(app, "curl")).paths[0].steps, 999);
  }, { permissions }));

  it("answers a page on another localhost port, after a preflight", async (t) => {
    const { url } = await startServer(t, withKey);
    const page = await pageElsewhere(t);
    const call = (key) => page.evaluate(async ([address, bearer]) => {
      const response = await fetch(`${address}/v1/paths`, {
        method: "POST",
        headers: { "Content-Type": "application/json", Authorization: `Bearer ${bearer}` },
        body: JSON.stringify({ grid: ["#.##", "#...", "####"], entry: [0, 1], format: "moves" }),
      });
      return { status: response.status, timing: response.headers.get("Server-Timing"), reply: await response.json() };
    }, [url, key]);
    const { reply, timing } = await call(KEY);
    assert.equal(reply.paths[0].moves, "DRR");
    assert.match(timing, /solve;dur=/);
    assert.equal((await call("wrong")).status, 401);
  });

  it("asks for the key when one is needed, and never shows it", onPlayground(async (app) => {
    const field = app.page.getByLabel("API key");
    await app.says(/needs an API key/);
    await field.fill("wrong");
    await field.press("Enter");
    await app.says(/refused that API key/);
    await field.fill(KEY);
    await app.press("Use key");
    await app.says(/2 exits reached/);
    assert.ok(await field.isHidden());
    assert.ok(!(await app.page.content()).includes(KEY));
    assert.deepEqual(runInShell(await copied(app, "curl"), withKey.env), await app.reply());
  }, { permissions, server: withKey }));

  it("loads a file once it has the key", onPlayground(async (app) => {
    await app.type(RING.join("\n"));
    await app.complains(/^Pasted text could not be loaded/);
    await app.page.getByLabel("API key").fill(KEY);
    await app.press("Use key");
    await app.says(/^Pasted text.*6 steps/);
  }, { server: withKey }));

  it("has its refusals, and its silence, put in plain words", onPlayground(async (app) => {
    await app.complains(/--max-cells/);
    assert.equal(await app.page.getByRole("alert").textContent(), (await app.reply()).detail);
    assert.ok(await app.page.getByLabel("API key").isHidden());
    await app.use(RING);
    assert.ok(await app.page.getByRole("alert").isHidden());
    app.server.terminate();
    await eventually(async () => {
      await app.page.getByLabel("Diagonal moves").click();
      await app.settled();
      assert.match(await app.page.getByRole("alert").textContent(), /Check that mazed is running/);
    });
  }, { server: { flags: ["--max-cells", "500"] } }));
});
