import { element } from "../ui/dom.js";
import { isSameCell } from "./camera.js";
import { camera, canvas, currentScene, fitScene, redraw, showCursor } from "./stage.js";

/** @import { Cell, Point } from "./camera.js" */

const ZOOM_STEP = 1.5;
const PAN_STEP = 80;
const FINGER_RADIUS = 14;
/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Map<number, Point>} The pointers that are down. */
const pointers = new Map();
/** @type {((cell: Cell) => void) | null} */
let drag = null;
/** @type {Cell} */
let cursor = [1, 1];

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(cell: Cell) => boolean} */
const isInside = (cell) => isSameCell(cell, camera.nearestInside(cell));
const reach = () => FINGER_RADIUS / camera.scale;

/** @param {Cell | null} cell */
function readOut(cell) {
  element("readout").textContent = cell ? `[${cell.join(", ")}] ${currentScene().describe(cell)}` : "";
}

/**
 * @param {number} factor
 * @param {Point} [still]
 */
function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

/** @param {PointerEvent} event */
function press(event) {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  const cell = camera.cellAt(pointOf(event));
  const acts = pointers.size === 1 && event.button === 0 && !event.shiftKey && isInside(cell);
  drag = acts ? currentScene().press(cell, reach()) : null;
  showCursor(null);
}

/** @param {PointerEvent} event */
function move(event) {
  const point = pointOf(event);
  const cell = camera.cellAt(point);
  const before = pointers.get(event.pointerId);
  element("readout").ariaLive = "off";
  readOut(isInside(cell) ? cell : null);
  if (!before) {
    canvas.style.cursor = isInside(cell) ? currentScene().pointer(cell, reach()) : "grab";
    return;
  }
  pointers.set(event.pointerId, point);
  const otherFinger = [...pointers.values()].find((each) => each !== point);
  if (drag) drag(camera.nearestInside(cell));
  else if (otherFinger) pinch(before, point, otherFinger);
  else camera.pan(point.x - before.x, point.y - before.y);
  redraw();
}

/**
 * @param {Point} before Where one finger was.
 * @param {Point} after Where it is.
 * @param {Point} other
 */
function pinch(before, after, other) {
  camera.pan((after.x - before.x) / 2, (after.y - before.y) / 2);
  const between = { x: (after.x + other.x) / 2, y: (after.y + other.y) / 2 };
  camera.zoom(Math.max(1, distance(after, other)) / Math.max(1, distance(before, other)), between);
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  // A pinch on a touchpad arrives as small turns with Ctrl held.
  zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 400)), pointOf(event));
}

/** @param {Cell} direction */
function moveCursor([down, right]) {
  const stride = Math.max(1, Math.round(4 / camera.scale));
  cursor = camera.nearestInside([cursor[0] + down * stride, cursor[1] + right * stride]);
  if (down || right) camera.reveal(cursor);
  showCursor(cursor);
  element("readout").ariaLive = "polite";
  readOut(cursor);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const arrow = ARROWS[key];
  if (arrow && event.shiftKey) camera.pan(-arrow[1] * PAN_STEP, -arrow[0] * PAN_STEP);
  else if (arrow) moveCursor(arrow);
  else if (key === "Enter" || key === " ") actAtCursor();
  else if (key === "+" || key === "=") zoom(ZOOM_STEP);
  else if (key === "-") zoom(1 / ZOOM_STEP);
  else if (key === "0") fitScene();
  else return;
  event.preventDefault();
  redraw();
}

function actAtCursor() {
  currentScene().press(camera.nearestInside(cursor), 0);
  moveCursor([0, 0]);
}

export function setUpInput() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("pointerleave", () => readOut(null));
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  canvas.addEventListener("keydown", pressKey);
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor([0, 0]));
  canvas.addEventListener("blur", () => showCursor(null));
  element("zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
  element("zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));
  element("zoom-fit").addEventListener("click", fitScene);
}
