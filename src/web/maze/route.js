import { stroke } from "../stage/paint.js";
import { Raster, paletteOf } from "../stage/raster.js";

/** @import { Cell, Size } from "../stage/camera.js" */
/** @import { View } from "../stage/stage.js" */

/** Seen from afar, a route with more turns than this is drawn as pixels, since stroking it is slow. */
const MOST_STROKED_TURNS = 4000;
const FAR_SCALE = 6;

/**
 * Strokes the part of a line that shows.
 * @param {View} view
 * @param {Cell[]} points
 * @param {boolean} [isDotted]
 */
export function drawLine(view, points, isDotted = false) {
  const { top, left, bottom, right, scale } = view;
  const line = new Path2D();
  let isJoined = false;
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1];
    const to = points[index];
    const shows = Math.max(from[0], to[0]) >= top - 1 && Math.min(from[0], to[0]) <= bottom &&
      Math.max(from[1], to[1]) >= left - 1 && Math.min(from[1], to[1]) <= right;
    if (shows && !isJoined) line.moveTo(from[1] + 0.5, from[0] + 0.5);
    if (shows) line.lineTo(to[1] + 0.5, to[0] + 0.5);
    isJoined = shows;
  }
  const width = Math.max(0.36, 2.5 / scale);
  if (isDotted) stroke(view, line, "accent", width * 0.7, [0, width / 0.72]);
  else stroke(view, line, "accent", width);
}

/**
 * @param {Size} size
 * @param {Cell[][]} routes
 */
function rasterise(size, routes) {
  const raster = new Raster(size, paletteOf([null, "accent"]));
  for (const waypoints of routes) {
    let [row, col] = waypoints[0];
    for (const [nextRow, nextCol] of waypoints) {
      while (row !== nextRow || col !== nextCol) {
        row += Math.sign(nextRow - row);
        col += Math.sign(nextCol - col);
        raster.codes[row * size.cols + col] = 1;
      }
    }
  }
  return raster;
}

/**
 * Gives what draws some routes: the first as a solid line, the others dotted.
 * @param {Size} size
 * @param {Cell[][]} routes The waypoints of each.
 * @returns {(view: View) => void}
 */
export function routePainter(size, routes) {
  const turns = routes.reduce((sum, waypoints) => sum + waypoints.length, 0);
  /** @type {Raster | undefined} */
  let raster;
  return (view) => {
    if (turns > MOST_STROKED_TURNS && view.scale < FAR_SCALE) (raster ??= rasterise(size, routes)).draw(view);
    else routes.forEach((waypoints, index) => drawLine(view, waypoints, index > 0));
  };
}
