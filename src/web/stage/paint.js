import { colour } from "../ui/theme.js";
import { HEX_RADIUS, hasHexRows, placeOf } from "./layout.js";

/** @import { Cell, Place, Size } from "./layout.js" */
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
 * @param {Place} from
 * @param {Place} to
 */
export function addLink(shape, from, to) {
  shape.moveTo(from[1] + 0.5, from[0] + 0.5);
  shape.lineTo(to[1] + 0.5, to[0] + 0.5);
  return shape;
}

/**
 * @param {Path2D} shape
 * @param {Place} place
 * @param {number} radius
 */
export function addDisc(shape, [row, col], radius) {
  shape.moveTo(col + 0.5 + radius, row + 0.5);
  shape.arc(col + 0.5, row + 0.5, radius, 0, 2 * Math.PI);
  return shape;
}

/**
 * Adds a regular polygon.
 * @param {Path2D} shape
 * @param {Place} place
 * @param {number} radius
 * @param {number} corners
 * @param {boolean} [hasFlatTop] Otherwise a corner is on top.
 */
export function addPolygon(shape, [row, col], radius, corners, hasFlatTop = false) {
  for (let corner = 0; corner < corners; corner++) {
    const angle = (Math.PI * (2 * corner + Number(hasFlatTop))) / corners;
    shape[corner ? "lineTo" : "moveTo"](col + 0.5 + radius * Math.sin(angle), row + 0.5 - radius * Math.cos(angle));
  }
  shape.closePath();
  return shape;
}

/**
 * Adds a cell's own square or hexagon.
 * @param {Path2D} shape
 * @param {Size} grid
 * @param {Cell} cell
 * @param {number} size 1 fills the cell.
 */
export function addCell(shape, grid, cell, size) {
  if (grid.hex) addPolygon(shape, placeOf(grid, cell), HEX_RADIUS * size, 6, !hasHexRows(grid));
  else shape.rect(cell[1] + (1 - size) / 2, cell[0] + (1 - size) / 2, size, size);
  return shape;
}

/**
 * Adds an arrow's head.
 * @param {Path2D} shape
 * @param {Place} place
 * @param {Place} heading
 * @param {number} size
 */
export function addArrow(shape, [row, col], heading, size) {
  const [down, right] = heading.map((part) => part * size);
  const [x, y] = [col + 0.5, row + 0.5];
  shape.moveTo(x - right - 1.8 * down, y - down + 1.8 * right);
  shape.lineTo(x + right, y + down);
  shape.lineTo(x - right + 1.8 * down, y - down - 1.8 * right);
}

/**
 * @param {View} view
 * @param {Place} place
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
