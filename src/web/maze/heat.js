import { DETAIL_SCALE, eachVisibleCell, stroke } from "../stage/paint.js";
import { Raster, pixelOf } from "../stage/raster.js";
import { isTicked } from "../ui/dom.js";
import { channels } from "../ui/theme.js";
import { count, number } from "../ui/words.js";

/** @import { Cell } from "../stage/camera.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Answer } from "./views.js" */

/** @typedef {{reached: number, farthest?: {cost: number}, distances: (number | null)[][], flow: string[]}} Distances */

const SHADES = 255;
const STOPS = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4"];
/** @type {Record<string, Cell | undefined>} */
const MOVES = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1], Q: [-1, -1], E: [-1, 1], Z: [1, -1], C: [1, 1] };

/** Code 0 is transparent. The others darken steadily, so the map also reads without colour. */
function palette() {
  const stops = STOPS.map(channels);
  const shades = Array.from({ length: SHADES }, (_, shade) => {
    const along = (shade / SHADES) * (stops.length - 1);
    const [from, to] = stops.slice(Math.floor(along));
    return pixelOf(from.map((channel, index) => channel + (to[index] - channel) * (along % 1)));
  });
  return [0, ...shades];
}

/**
 * @param {View} view
 * @param {string[]} flow
 * @param {(cell: Cell) => boolean} isDeep
 */
function drawArrows(view, flow, isDeep) {
  const [onBright, onDeep] = [new Path2D(), new Path2D()];
  eachVisibleCell(view, (row, col) => {
    const move = MOVES[flow[row][col]];
    if (!move) return;
    const [down, right] = move.map((part) => (0.1 * part) / Math.hypot(...move));
    const [x, y] = [col + 0.5, row + 0.5];
    const arrows = isDeep([row, col]) ? onDeep : onBright;
    arrows.moveTo(x - right - 1.8 * down, y - down + 1.8 * right);
    arrows.lineTo(x + right, y + down);
    arrows.lineTo(x - right + 1.8 * down, y - down - 1.8 * right);
  });
  stroke(view, onBright, "on-bright", 0.06);
  stroke(view, onDeep, "on-deep", 0.06);
}

/**
 * @param {Distances} reply
 * @param {Maze} maze
 * @returns {Answer}
 */
export function heatMap({ reached, farthest, distances, flow }, maze) {
  const highest = farthest?.cost ?? 0;
  const raster = new Raster(maze, palette);
  distances.forEach((costs, row) => costs.forEach((cost, col) => {
    if (cost !== null) raster.codes[row * maze.cols + col] = 1 + ((SHADES - 1) * cost) / (highest || 1);
  }));
  return {
    status: reached
      ? `${count(reached, "cell")} can reach an exit. From the farthest it costs ${number(highest)}.`
      : "No cell can reach an exit.",
    legend: [["heat", `Cost to the nearest exit, 0 to ${number(highest)}`]],
    describe: ([row, col]) => (distances[row][col] === null ? "" : `, ${number(distances[row][col])} to an exit`),
    draw(view) {
      raster.draw(view);
      if (view.scale < DETAIL_SCALE || !isTicked("arrows")) return;
      drawArrows(view, flow, (cell) => raster.codes[maze.indexOf(cell)] > SHADES * 0.55);
    },
  };
}
