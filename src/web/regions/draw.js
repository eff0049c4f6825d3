import { addDisc, addLink, addPolygon, fill, stroke, write } from "../stage/paint.js";
import { TILES } from "./board.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { View } from "../stage/stage.js" */

const GAP = 0.06;

/** @param {Cell} cell */
export function tileShape([row, col]) {
  const shape = new Path2D();
  shape.roundRect(col + GAP, row + GAP, 1 - 2 * GAP, 1 - 2 * GAP, 0.2);
  return shape;
}

/**
 * @param {View} view
 * @param {Cell} cell May be fractional, while the tile moves.
 * @param {number} tile
 * @param {string} [ink]
 */
export function drawEmblem(view, cell, tile, ink = "on-bright") {
  const { corners } = TILES[tile];
  const [row, col] = cell;
  const emblem = new Path2D();
  if (corners) {
    addPolygon(emblem, corners === 3 ? [row + 0.03, col] : cell, corners > 5 ? 0.14 : 0.16, corners);
  } else {
    addLink(emblem, [row - 0.15, col], [row + 0.15, col]);
    addLink(emblem, [row, col - 0.15], [row, col + 0.15]);
  }
  view.context.save();
  view.context.globalAlpha *= 0.6;
  stroke(view, emblem, ink, 0.05);
  view.context.restore();
}

/**
 * @param {View} view
 * @param {Cell} cell
 * @param {number} tile
 * @param {boolean} [isFaded] The page then shows through, so its ink suits the emblem.
 */
export function drawTile(view, cell, tile, isFaded = false) {
  view.context.save();
  view.context.globalAlpha *= isFaded ? 0.45 : 1;
  fill(view, tileShape(cell), `tile-${tile}`);
  view.context.restore();
  drawEmblem(view, cell, tile, isFaded ? "ink" : "on-bright");
}

/**
 * @param {View} view
 * @param {Cell} cell
 * @param {number} number
 * @param {boolean} [standsOut]
 */
export function drawBadge(view, cell, number, standsOut = false) {
  fill(view, addDisc(new Path2D(), cell, 0.27), standsOut ? "on-bright" : "on-deep");
  write(view, cell, String(number), standsOut ? "on-deep" : "on-bright", 0.27);
}
