import { distance, placeOf } from "../stage/layout.js";
import { stroke } from "../stage/paint.js";
import { Raster, paletteOf } from "../stage/raster.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Path } from "./paths.js" */

/** Seen from afar, a route with more turns than this is drawn as pixels, since stroking it is slow. */
const MOST_STROKED_TURNS = 4000;
const FAR_SCALE = 6;

/** No neighbours lie further apart than this. */
const LONGEST_STEP = 1.5;

/**
 * Waypoints are shorter, but only cells tell a jump from a straight line.
 * @param {Maze} maze
 */
export const routeFormat = (maze) => (maze.hasJumps || maze.hex ? "cells" : "waypoints");

/** @param {Maze} maze A picture is light in either theme. */
const inkFor = (maze) => (maze.backdrop ? "on-paper" : "accent");

/** @type {(maze: Maze, from: Cell, to: Cell) => boolean} */
const isJump = (maze, from, to) => maze.hasJumps && distance(placeOf(maze, from), placeOf(maze, to)) > LONGEST_STEP;

/**
 * Strokes the part of a line that shows.
 * @param {View} view
 * @param {Maze} maze
 * @param {Cell[]} points
 * @param {boolean} [isDotted]
 */
export function drawLine(view, maze, points, isDotted = false) {
  const { top, left, bottom, right, scale } = view;
  const line = new Path2D();
  /** @type {(cell: Cell) => [x: number, y: number]} */
  function middleOf(cell) {
    const [y, x] = placeOf(maze, cell);
    return [x + 0.5, y + 0.5];
  }
  let isJoined = false;
  for (let index = 1; index < points.length; index++) {
    const from = points[index - 1];
    const to = points[index];
    const shows = Math.max(from[0], to[0]) >= top - 1 && Math.min(from[0], to[0]) <= bottom &&
      Math.max(from[1], to[1]) >= left - 1 && Math.min(from[1], to[1]) <= right && !isJump(maze, from, to);
    if (shows && !isJoined) line.moveTo(...middleOf(from));
    if (shows) line.lineTo(...middleOf(to));
    isJoined = shows;
  }
  const width = Math.max(maze.isThin ? 0.22 : 0.36, 2.5 / scale);
  if (isDotted) stroke(view, line, inkFor(maze), width * 0.7, [0, width / 0.72]);
  else stroke(view, line, inkFor(maze), width);
}

/**
 * @param {Maze} maze
 * @param {Cell[][]} routes
 */
function rasterise(maze, routes) {
  const raster = new Raster(maze, paletteOf([null, inkFor(maze)]));
  for (const waypoints of routes) {
    let [row, col] = waypoints[0];
    for (const [nextRow, nextCol] of waypoints) {
      if (isJump(maze, [row, col], [nextRow, nextCol])) [row, col] = [nextRow, nextCol];
      while (row !== nextRow || col !== nextCol) {
        row += Math.sign(nextRow - row);
        col += Math.sign(nextCol - col);
        raster.codes[row * maze.cols + col] = 1;
      }
    }
  }
  return raster;
}

/**
 * Gives what draws some routes: the first as a solid line, the others dotted.
 * @param {Maze} maze
 * @param {Path[]} paths
 * @returns {(view: View) => void}
 */
export function routePainter(maze, paths) {
  const routes = paths.map(({ waypoints, cells }) => waypoints ?? cells ?? []);
  const turns = routes.reduce((sum, waypoints) => sum + waypoints.length, 0);
  /** @type {Raster | undefined} */
  let raster;
  return (view) => {
    if (turns > MOST_STROKED_TURNS && view.scale < FAR_SCALE) (raster ??= rasterise(maze, routes)).draw(view);
    else routes.forEach((waypoints, index) => drawLine(view, maze, waypoints, index > 0));
  };
}
