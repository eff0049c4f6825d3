import { MOVES, headingOf, placeOf } from "../stage/layout.js";
import { DETAIL_SCALE, addArrow, eachVisibleCell, stroke } from "../stage/paint.js";
import { Raster, pixelOf } from "../stage/raster.js";
import { isTicked } from "../ui/dom.js";
import { channels } from "../ui/theme.js";
import { count, number } from "../ui/words.js";
import { drawSpecialGround } from "./draw.js";
import { FLOOR } from "./maze.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Answer } from "../stage/solver.js" */

/** @typedef {{reached: number, farthest?: {cost: number}, distances: (number | null)[][], flow?: string[]}} Distances */

const SHADES = 255;
const STOPS = ["heat-0", "heat-1", "heat-2", "heat-3", "heat-4"];
/** Sand and water show as patches of this size, with the heat around them. */
const PATCH_SIZE = 0.6;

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
 * @param {Maze} maze
 * @param {string[]} flow
 * @param {(cell: Cell) => boolean} isDeep
 */
function drawArrows(view, maze, flow, isDeep) {
  const [onBright, onDeep] = [new Path2D(), new Path2D()];
  eachVisibleCell(view, (row, col) => {
    const move = flow[row][col];
    if (!(move in MOVES) || (!maze.isThin && maze.at(row, col) !== FLOOR)) return;
    addArrow(isDeep([row, col]) ? onDeep : onBright, placeOf(maze, [row, col]), headingOf(maze, move), 0.1);
  });
  stroke(view, onBright, "on-bright", 0.06);
  stroke(view, onDeep, "on-deep", 0.06);
}

/**
 * From afar there is no room for patches.
 * @param {View} view
 * @param {Maze} maze
 */
function tintWithGround(view, maze) {
  if (maze.isThin) return;
  view.context.save();
  view.context.globalAlpha *= 0.55;
  maze.raster.draw(view);
  view.context.restore();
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
  const [cells, most] = [count(reached, "cell"), number(highest)];
  const toExits = reached ? `${cells} can reach an exit. From the farthest it costs ${most}.` : "No cell can reach an exit.";
  const sense = flow ? "to an exit" : "from the entry";
  return {
    status: flow ? toExits : `No exit is marked. The entry reaches ${cells}, and the farthest costs ${most}.`,
    legend: [["heat", `Cost ${sense}, 0 to ${most}`]],
    describe: ([row, col]) => (distances[row][col] === null ? "" : `, ${number(distances[row][col])} ${sense}`),
    draw(view) {
      raster.draw(view);
      if (view.scale < DETAIL_SCALE) return tintWithGround(view, maze);
      drawSpecialGround(view, maze, PATCH_SIZE);
      if (!flow || !isTicked("arrows")) return;
      drawArrows(view, maze, flow, (cell) => raster.codes[maze.indexOf(cell)] > SHADES * 0.55);
    },
  };
}
