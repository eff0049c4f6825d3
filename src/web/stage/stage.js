import { control, create, download, element } from "../ui/dom.js";
import { colour, theme } from "../ui/theme.js";
import { Camera, clamp } from "./camera.js";
import { extentOf, placeOf } from "./layout.js";
import { contextOf } from "./raster.js";

/** @import { Cell, Place, Size } from "./layout.js" */
/** @import { Solver } from "./solver.js" */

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
 * Where a pointer or the keyboard's cursor is.
 * @typedef {object} Spot
 * @property {Cell} cell
 * @property {Place} place Exactly, which may be between cells.
 * @property {number} reach How many cells away a finger may have meant; 0 for the keyboard.
 */

/** @typedef {{move?: (spot: Spot) => void, end?: () => void}} Gesture What follows a press. */

/**
 * What the stage shows.
 * @typedef {object} Scene
 * @property {string} name
 * @property {() => Size} size
 * @property {Solver} solver
 * @property {{canGo: (steps: number) => boolean, go: (steps: number) => void}} [history]
 * @property {(view: View) => void} draw
 * @property {(cell: Cell) => string} describe
 * @property {(spot: Spot) => string} pointer The CSS cursor there.
 * @property {(spot: Spot) => Gesture | null} press Null lets the drag pan.
 * @property {() => void} [deselect]
 */

const SAVED_SIDE = 2000;

export const canvas = control("canvas", HTMLCanvasElement);
export const camera = new Camera();

/** @type {Scene} */
let scene;
/** @type {Cell | null} */
let cursor = null;
let frame = 0;
let afterDrawing = () => {};

export const currentScene = () => scene;

/** @param {() => void} listener */
export function onDrawn(listener) {
  afterDrawing = listener;
}

/** On a phone, the picture and the lower controls do not fit on one screen. */
export const revealStage = () => element("stage").scrollIntoView({ block: "nearest" });

/** @param {View} view */
function drawCursor({ context, scale }) {
  if (!cursor) return;
  const [row, col] = placeOf(camera.grid, cursor);
  const side = Math.max(1, 12 / scale);
  for (const [name, width] of Object.entries({ card: 5, ink: 2 })) {
    context.strokeStyle = colour(name);
    context.lineWidth = width / scale;
    context.strokeRect(col + (1 - side) / 2, row + (1 - side) / 2, side, side);
  }
}

function draw() {
  frame = 0;
  const { scale, x, y, width, height } = camera;
  const context = contextOf(canvas);
  const density = canvas.width / width;
  context.reset();
  context.setTransform(scale * density, 0, 0, scale * density, x * density, y * density);
  // A cell's neighbours may reach into it.
  const [first, last] = [camera.cellAt({ x: 0, y: 0 }), camera.cellAt({ x: width, y: height })];
  const [top, left] = camera.nearestInside([first[0] - 1, first[1] - 1]);
  const [lastRow, lastCol] = camera.nearestInside([last[0] + 1, last[1] + 1]);
  const view = { context, scale, top, left, bottom: lastRow + 1, right: lastCol + 1 };
  scene.draw(view);
  drawCursor(view);
  afterDrawing();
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
  camera.fit();
  redraw();
}

/** @param {Scene} next */
export function showScene(next) {
  if (next === scene) return;
  scene?.solver.suspend();
  scene = next;
  fitScene();
  scene.solver.resume();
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

/**
 * Sizes another canvas to hold a whole grid, and draws on it.
 * @param {HTMLCanvasElement} target
 * @param {Size} size
 * @param {number} scale
 * @param {(view: View) => void} paint
 */
export function drawWhole(target, size, scale, paint) {
  const [height, width] = extentOf(size);
  const context = contextOf(Object.assign(target, { width: Math.ceil(width * scale), height: Math.ceil(height * scale) }));
  context.fillStyle = colour("floor");
  context.fillRect(0, 0, target.width, target.height);
  context.scale(scale, scale);
  paint({ context, scale, top: 0, left: 0, bottom: size.rows, right: size.cols });
}

function savePicture() {
  const [size, picture] = [scene.size(), create("canvas", {})];
  drawWhole(picture, size, clamp(Math.floor(SAVED_SIDE / Math.max(size.rows, size.cols)), 1, 48), scene.draw);
  picture.toBlob((blob) => blob && download(`${scene.name.toLowerCase()}.png`, blob));
}

export function setUpStage() {
  new ResizeObserver(resize).observe(canvas);
  theme.addEventListener("change", redraw);
  element("save").addEventListener("click", savePicture);
}
