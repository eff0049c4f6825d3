import { control, create, element } from "../ui/dom.js";
import { colour, theme } from "../ui/theme.js";
import { Camera, clamp } from "./camera.js";
import { contextOf } from "./raster.js";

/** @import { Cell, Size } from "./camera.js" */

/**
 * A surface whose unit is one cell, and the rows and columns of it that show (ends exclusive).
 * @typedef {object} View
 * @property {CanvasRenderingContext2D} context
 * @property {number} scale Pixels a cell.
 * @property {number} top
 * @property {number} left
 * @property {number} bottom
 * @property {number} right
 */

/**
 * What the stage shows.
 * @typedef {object} Scene
 * @property {string} name
 * @property {() => Size} size
 * @property {() => void} refresh Asks the server afresh.
 * @property {(view: View) => void} draw
 * @property {(cell: Cell) => string} describe
 * @property {(cell: Cell, reach: number) => string} pointer The CSS cursor over a cell.
 * @property {(cell: Cell, reach: number) => ((cell: Cell) => void) | null} press Gives what follows the
 *   drag, or null to pan. `reach` is how many cells away a finger may have meant.
 */

const SAVED_SIDE = 2000;

export const canvas = control("canvas", HTMLCanvasElement);
export const camera = new Camera();

/** @type {Scene} */
let scene;
/** @type {Cell | null} */
let cursor = null;
let frame = 0;

export const currentScene = () => scene;

/** @param {View} view */
function drawCursor({ context, scale }) {
  if (!cursor) return;
  const side = Math.max(1, 12 / scale);
  for (const [name, width] of Object.entries({ card: 5, ink: 2 })) {
    context.strokeStyle = colour(name);
    context.lineWidth = width / scale;
    context.strokeRect(cursor[1] + (1 - side) / 2, cursor[0] + (1 - side) / 2, side, side);
  }
}

function draw() {
  frame = 0;
  const { scale, x, y, width, height } = camera;
  const context = contextOf(canvas);
  const density = canvas.width / width;
  context.reset();
  context.setTransform(scale * density, 0, 0, scale * density, x * density, y * density);
  const [top, left] = camera.nearestInside(camera.cellAt({ x: 0, y: 0 }));
  const [lastRow, lastCol] = camera.nearestInside(camera.cellAt({ x: width, y: height }));
  const view = { context, scale, top, left, bottom: lastRow + 1, right: lastCol + 1 };
  scene.draw(view);
  drawCursor(view);
}

export function redraw() {
  frame ||= requestAnimationFrame(draw);
}

/** @param {Cell | null} cell Where to outline the keyboard's cursor. */
export function showCursor(cell) {
  cursor = cell;
  redraw();
}

/** Shows the whole of the scene's grid. */
export function fitScene() {
  const { rows, cols } = (camera.grid = scene.size());
  canvas.ariaLabel = `${scene.name}, ${rows} rows by ${cols} columns`;
  element("readout").textContent = "";
  camera.fit();
  redraw();
}

/** @param {Scene} next */
export function showScene(next) {
  if (next === scene) return;
  scene = next;
  fitScene();
  scene.refresh();
}

function resize() {
  camera.width = Math.max(1, canvas.clientWidth);
  camera.height = Math.max(1, canvas.clientHeight);
  canvas.width = Math.round(camera.width * devicePixelRatio);
  canvas.height = Math.round(camera.height * devicePixelRatio);
  if (camera.isFitted) camera.fit();
  // Resizing clears the canvas, and waiting for the next frame would flash.
  cancelAnimationFrame(frame);
  draw();
}

/** Saves the whole grid, wherever the camera is. */
function savePicture() {
  const { rows, cols } = scene.size();
  const scale = clamp(Math.floor(SAVED_SIDE / Math.max(rows, cols)), 1, 48);
  const picture = create("canvas", { width: cols * scale, height: rows * scale });
  const context = contextOf(picture);
  context.scale(scale, scale);
  context.fillStyle = colour("floor");
  context.fillRect(0, 0, cols, rows);
  scene.draw({ context, scale, top: 0, left: 0, bottom: rows, right: cols });
  picture.toBlob((blob) => {
    if (!blob) return;
    const href = URL.createObjectURL(blob);
    create("a", { href, download: `${scene.name.toLowerCase()}.png` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
}

export function setUpStage() {
  new ResizeObserver(resize).observe(canvas);
  theme.addEventListener("change", redraw);
  element("save").addEventListener("click", savePicture);
}
