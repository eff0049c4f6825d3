import { colour } from "../ui/theme.js";

/** @import { Cell } from "./camera.js" */
/** @import { View } from "./stage.js" */

/** From this many pixels a cell, there is room for marks inside cells and few enough cells to mark. */
export const DETAIL_SCALE = 11;

/**
 * @param {View} view
 * @param {(row: number, col: number) => void} visit
 */
export function eachVisibleCell({ top, left, bottom, right }, visit) {
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) visit(row, col);
  }
}

/**
 * @param {View} view
 * @param {Path2D} shape
 * @param {string} name A colour of the theme.
 */
export function fill({ context }, shape, name) {
  context.fillStyle = colour(name);
  context.fill(shape);
}

/**
 * @param {View} view
 * @param {Path2D} shape
 * @param {string} name A colour of the theme.
 * @param {number} width In cells.
 * @param {number[]} [dashes]
 */
export function stroke({ context }, shape, name, width, dashes = []) {
  context.strokeStyle = colour(name);
  context.lineWidth = width;
  context.lineCap = context.lineJoin = "round";
  context.setLineDash(dashes);
  context.stroke(shape);
  context.setLineDash([]);
}

/**
 * Adds a line between the middles of two cells.
 * @param {Path2D} shape
 * @param {Cell} from
 * @param {Cell} to
 */
export function addLink(shape, from, to) {
  shape.moveTo(from[1] + 0.5, from[0] + 0.5);
  shape.lineTo(to[1] + 0.5, to[0] + 0.5);
  return shape;
}

/**
 * @param {Path2D} shape
 * @param {Cell} cell
 * @param {number} radius
 */
export function addDisc(shape, [row, col], radius) {
  shape.moveTo(col + 0.5 + radius, row + 0.5);
  shape.arc(col + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
  return shape;
}

/**
 * Adds a regular polygon with a corner on top.
 * @param {Path2D} shape
 * @param {Cell} cell
 * @param {number} radius
 * @param {number} corners
 */
export function addPolygon(shape, [row, col], radius, corners) {
  shape.moveTo(col + 0.5, row + 0.5 - radius);
  for (let corner = 1; corner < corners; corner++) {
    const angle = (2 * Math.PI * corner) / corners;
    shape.lineTo(col + 0.5 + radius * Math.sin(angle), row + 0.5 - radius * Math.cos(angle));
  }
  shape.closePath();
  return shape;
}

/**
 * @param {View} view
 * @param {Cell} cell
 * @param {string} text
 * @param {string} name A colour of the theme.
 * @param {number} height In cells.
 */
export function write({ context }, [row, col], text, name, height) {
  // Browsers round tiny font sizes, so the text is set large and scaled down.
  const fontSize = 20;
  context.save();
  context.translate(col + 0.5, row + 0.5);
  context.scale(height / fontSize, height / fontSize);
  context.font = `600 ${fontSize}px Inter, system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillStyle = colour(name);
  context.fillText(text, 0, fontSize * 0.36);
  context.restore();
}
