import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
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
  // The same mazes and boards in every run.
  await page.addInitScript(() => {
    let state = 1;
    Math.random = () => (state = (state * 48_271) % 0x7fff_ffff) / 0x7fff_ffff;
  });
  return page;
}

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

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

  /** The maze as it would be sent now. */
  async grid() {
    await this.settled();
    return this.request.grid;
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

  select(name, option) {
    return this.page.getByRole("combobox", { name }).selectOption(option);
  }

  /** Keeps the calls to a route from the server, and gives the list that they join. */
  async hold(route) {
    const held = [];
    await this.page.route(`**/v1/${route}`, (call) => held.push(call));
    return held;
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return file(download.suggestedFilename(), readFileSync(await download.path()));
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

  async upload(chosen) {
    await this.tab("Your own maze");
    await this.page.getByLabel("Choose a file").setInputFiles(chosen);
  }

  drop({ name, buffer }) {
    return this.canvas.evaluate((canvas, [fileName, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      canvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...buffer]]);
  }

  /** Moves fingers through some lists of points, and lifts them. */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, points] of [...moments, []].entries()) {
      const added = points.length - (moments[index - 1]?.length ?? 0);
      const type = ["touchEnd", "touchMove", "touchStart"][Math.sign(added) + 1];
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    }
  }

  /** Loads a known maze and returns to the Maze tab. */
  async use(rows) {
    await this.type(rows.join("\n"));
    await this.says(/^Pasted text/);
    await this.tab("Maze");
    await this.settled();
  }

  camera() {
    return this.page.evaluate(async () => ({ ...(await import("/web/stage/stage.js")).camera, grid: null }));
  }

  placeOf(cell) {
    return this.page.evaluate(async (at) =>
      (await import("/web/stage/layout.js")).placeOf((await import("/web/stage/stage.js")).camera.grid, at), cell);
  }

  /** The middle of a cell, in the window. */
  async pointOf(cell) {
    const [row, col] = await this.placeOf(cell);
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

  /** The red, green, blue and opacity at a cell, which may be fractional. */
  async pixel(cell) {
    return this.page.evaluate(async ([row, col]) => {
      const { camera: { x, y, scale }, canvas } = await import("/web/stage/stage.js");
      return [...canvas.getContext("2d").getImageData(x + (col + 0.5) * scale, y + (row + 0.5) * scale, 1, 1).data];
    }, await this.placeOf(cell));
  }

  async colour(name) {
    if (!name) return [0, 0, 0, 0];
    return this.page.evaluate(async (each) => [...(await import("/web/ui/theme.js")).channels(each), 255], name);
  }

  /** Waits until a cell is painted in a colour of the theme. */
  paints(cell, name) {
    return eventually(async () =>
      assert.deepEqual(await this.pixel(cell), await this.colour(name), `[${cell}] should be ${name ?? "bare"}`));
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

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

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
