import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, describe } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { startServer } from "../../contract/support/server.js";

const PATIENCE = 60_000;
let browser;

/** A suite whose tests share one Chromium. */
export function inBrowser(name, defineTests) {
  describe(name, () => {
    before(async () => {
      const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
      browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    });
    after(() => browser.close());
    defineTests();
  });
}

export async function newPage(t, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 860 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  t.after(() => page.close());
  return page;
}

/** Repeats an assertion until it holds. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(40);
    }
  }
}

/** The page as a reader uses it. */
class Playground {
  /** Script errors, policy violations, missing files and requests to other hosts. */
  faults = [];
  /** Every call to the API, oldest first. */
  calls = [];

  constructor(page, server) {
    Object.assign(this, { page, server, canvas: page.getByRole("application") });
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.location().url.includes("/v1/")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.origin !== server.url) this.faults.push(`A request to ${url}`);
      if (request.method() === "POST") this.calls.push({ route: url.pathname, body: request.postDataJSON() });
    });
  }

  get request() {
    return this.calls.at(-1).body;
  }

  async reply() {
    return JSON.parse(await this.page.getByRole("region", { name: "Reply" }).textContent());
  }

  tab(name) {
    return this.page.getByRole("tab", { name, exact: true }).click();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name }).check();
  }

  says(pattern, locator = this.page.getByRole("status")) {
    return eventually(async () => assert.match(await locator.textContent(), pattern));
  }

  complains(pattern) {
    return this.says(pattern, this.page.getByRole("alert"));
  }

  progressIs(pattern) {
    return this.says(pattern, this.page.locator("#progress"));
  }

  /** Waits until no call is under way and the answer is drawn. */
  async settled() {
    await this.page.locator("body:not(.waiting)").waitFor();
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  async type(text) {
    await this.tab("Your own maze");
    await this.page.getByLabel("Or paste a maze").fill(text);
    await this.press("Load text");
  }

  async upload(file) {
    await this.tab("Your own maze");
    await this.page.getByLabel("Choose a file").setInputFiles(file);
  }

  /** Loads a known maze and returns to the Maze tab. */
  async use(rows) {
    await this.type(rows.join("\n"));
    await this.says(/^Pasted text.*reached/);
    await this.tab("Maze");
    await this.settled();
  }

  camera() {
    return this.page.evaluate(async () => ({ ...(await import("/web/stage/stage.js")).camera, grid: null }));
  }

  /** The middle of a cell, in the window. */
  async pointOf([row, col]) {
    await this.canvas.scrollIntoViewIfNeeded();
    const [box, { x, y, scale }] = await Promise.all([this.canvas.boundingBox(), this.camera()]);
    return [box.x + x + (col + 0.5) * scale, box.y + y + (row + 0.5) * scale];
  }

  async drag(from, to = from) {
    await this.settled();
    await this.page.mouse.move(...(await this.pointOf(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  click(cell) {
    return this.drag(cell);
  }

  /** Waits until a cell, which may be fractional, is painted in a colour of the theme. */
  paints(cell, name) {
    return eventually(async () => {
      const [painted, wanted] = await this.page.evaluate(async ([[row, col], colour]) => {
        const { camera: { x, y, scale }, canvas } = await import("/web/stage/stage.js");
        const { channels } = await import("/web/ui/theme.js");
        const { data } = canvas.getContext("2d").getImageData(x + (col + 0.5) * scale, y + (row + 0.5) * scale, 1, 1);
        return [[...data], colour ? [...channels(colour), 255] : [0, 0, 0, 0]];
      }, [cell, name]);
      assert.deepEqual(painted, wanted, `[${cell}] should be ${name ?? "bare"}`);
    });
  }
}

/** Makes a test that opens the playground on a server of its own, and fails on any fault of the page. */
export const onPlayground = (steps, { server: serverOptions, ...pageOptions } = {}) => async (t) => {
  const server = await startServer(t, serverOptions);
  const playground = new Playground(await newPage(t, pageOptions), server);
  await playground.page.goto(server.url);
  await playground.settled();
  await steps(playground, t);
  assert.deepEqual(playground.faults, []);
};

/** Two ways from S to E, of 6 and 10 steps, and a dead end below S. */
export const RING = [
  "#########",
  "#S.....E#",
  "#.#####.#",
  "#.......#",
  "#.#######",
  "#.#######",
  "#########",
];
