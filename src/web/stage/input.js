import { element } from "../ui/dom.js";
import { isSameCell, placeOf } from "./layout.js";
import { camera, canvas, currentScene, fitScene, onDrawn, redraw, showCursor } from "./stage.js";

/** @import { Point } from "./camera.js" */
/** @import { Cell } from "./layout.js" */
/** @import { Gesture, Spot } from "./stage.js" */

const ZOOM_STEP = 1.5;
const PAN_STEP = 80;
const FINGER_RADIUS = 14;
/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {Map<number, Point>} The pointers that are down. */
const pointers = new Map();
/** @type {Gesture | null} */
let gesture = null;
/** @type {Point | null} Where a finger came down that may yet turn out to be half of a pinch. */
let undecided = null;
/** @type {Cell} */
let cursor = [1, 1];
/** @type {Point | "cursor" | null} What the readout is about. */
let watched = null;

/** @type {(event: MouseEvent) => Point} */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
/** @type {(point: Point) => boolean} */
const isOnGrid = (point) => isSameCell(camera.cellAt(point), spotAt(point).cell);

/**
 * @param {Point} point
 * @returns {Spot}
 */
const spotAt = (point) =>
  ({ cell: camera.nearestInside(camera.cellAt(point)), place: camera.placeAt(point), reach: FINGER_RADIUS / camera.scale });

function readOut() {
  const readout = element("readout");
  const cell = watched === "cursor" ? camera.nearestInside(cursor) : watched && isOnGrid(watched) && spotAt(watched).cell;
  const text = cell ? `[${cell.join(", ")}] ${currentScene().describe(cell)}` : "";
  readout.ariaLive = watched === "cursor" ? "polite" : "off";
  if (readout.textContent !== text) readout.textContent = text;
}

/** @param {Point | "cursor" | null} subject */
function watch(subject) {
  watched = subject;
  readOut();
}

/**
 * @param {number} factor
 * @param {Point} [still]
 */
function zoom(factor, still) {
  camera.zoom(factor, still);
  redraw();
}

/** @param {Point} point */
function beginGesture(point) {
  undecided = null;
  gesture = currentScene().press(spotAt(point));
}

function endGesture() {
  gesture?.end?.();
  gesture = undecided = null;
}

/** @param {PointerEvent} event */
function press(event) {
  const point = pointOf(event);
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, point);
  endGesture();
  showCursor(null);
  if (pointers.size > 1 || event.button !== 0 || event.shiftKey || !isOnGrid(point)) return;
  if (event.pointerType === "touch") undecided = point;
  else beginGesture(point);
}

/** @param {PointerEvent} event */
function move(event) {
  const point = pointOf(event);
  const before = pointers.get(event.pointerId);
  watch(point);
  if (!before) {
    canvas.style.cursor = isOnGrid(point) ? currentScene().pointer(spotAt(point)) : "grab";
    return;
  }
  if (undecided && distance(undecided, point) < FINGER_RADIUS) return;
  if (undecided) beginGesture(undecided);
  pointers.set(event.pointerId, point);
  const otherFinger = [...pointers.values()].find((each) => each !== point);
  if (gesture) gesture.move?.(spotAt(point));
  else if (otherFinger) pinch(before, point, otherFinger);
  else camera.pan(point.x - before.x, point.y - before.y);
  redraw();
}

/** @param {PointerEvent} event */
function release({ type, pointerId }) {
  pointers.delete(pointerId);
  if (undecided && type === "pointerup") beginGesture(undecided);
  endGesture();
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
  watch("cursor");
}

function actAtCursor() {
  moveCursor([0, 0]);
  currentScene().press({ cell: cursor, place: placeOf(camera.grid, cursor), reach: 0 })?.end?.();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const { key } = event;
  const arrow = ARROWS[key];
  if (arrow && event.shiftKey) camera.pan(-arrow[1] * PAN_STEP, -arrow[0] * PAN_STEP);
  else if (arrow) moveCursor(arrow);
  else if (key === "Enter" || key === " ") actAtCursor();
  else if (key === "Escape") currentScene().deselect?.();
  else if (key === "+" || key === "=") zoom(ZOOM_STEP);
  else if (key === "-") zoom(1 / ZOOM_STEP);
  else if (key === "0") fitScene();
  else return;
  event.preventDefault();
  redraw();
}

export function setUpInput() {
  onDrawn(readOut);
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => watch(null));
  canvas.addEventListener("wheel", turnWheel, { passive: false });
  canvas.addEventListener("keydown", pressKey);
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor([0, 0]));
  canvas.addEventListener("blur", () => {
    showCursor(null);
    watch(null);
  });
  element("zoom-in").addEventListener("click", () => zoom(ZOOM_STEP));
  element("zoom-out").addEventListener("click", () => zoom(1 / ZOOM_STEP));
  element("zoom-fit").addEventListener("click", fitScene);
}
