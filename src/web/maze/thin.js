import { MOVES, distance } from "../stage/layout.js";
import { eachVisibleCell, stroke } from "../stage/paint.js";
import { Raster, paletteOf } from "../stage/raster.js";
import { SIDES } from "./maze.js";

/** @import { Cell, Place } from "../stage/layout.js" */
/** @import { Spot, View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */

/** Below this many pixels a cell, there are too many walls in view to stroke. */
const STROKED_SCALE = 5;
/** A pointer is on a wall if it is this near to it, and no nearer than this to a corner. */
const WALL_REACH = 0.28;

const SIDE_NAMES = ["top", "right", "bottom", "left"];

/** @type {WeakMap<Maze, {revision: number, raster: Raster}>} */
const farViews = new WeakMap();

/**
 * The cell across a side, which may be outside the grid.
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {number} side An index into SIDES.
 * @returns {Cell}
 */
function across({ rows, cols, wrap }, [row, col], side) {
  const [down, right] = MOVES[SIDES[side]];
  const wraps = wrap === "both" || wrap === (down ? "y" : "x");
  return wraps ? [(row + down + rows) % rows, (col + right + cols) % cols] : [row + down, col + right];
}

/** @type {(maze: Maze, cell: Cell, side: number) => boolean} */
const saysShut = (maze, cell, side) => Boolean(((maze.at(...cell) ?? 0) >> side) & 1);

/** @type {(maze: Maze, cell: Cell, side: number) => boolean} */
const isShut = (maze, cell, side) => saysShut(maze, cell, side) || saysShut(maze, across(maze, cell, side), side ^ 2);

/** @type {(maze: Maze, cell: Cell, side: number, shut: boolean) => void} */
function setSide(maze, cell, side, shut) {
  /** @type {[Cell, number][]} */
  const halves = [[cell, 1 << side], [across(maze, cell, side), 1 << (side ^ 2)]];
  for (const [each, bit] of halves) {
    const mask = maze.at(...each) ?? 0;
    maze.paint(each, shut ? mask | bit : mask & ~bit);
  }
}

/**
 * @param {Maze} maze
 * @param {Place} place
 * @param {boolean} shut
 */
function setSideAt(maze, [down, right], shut) {
  /** @type {Cell} */
  const cell = [Math.round(down), Math.round(right)];
  const [y, x] = [down - cell[0], right - cell[1]];
  const isNear = [-y, x, y, -x].map((offset) => offset > 0.5 - WALL_REACH);
  if (maze.isOpen(cell) && isNear.filter(Boolean).length === 1) setSide(maze, cell, isNear.indexOf(true), shut);
}

/**
 * Shuts or opens the walls that a pointer runs along or crosses. A key takes the cell's sides in turn.
 * @param {Maze} maze
 * @param {Spot} start
 * @param {boolean} shut
 * @returns {(to: Spot, from: Spot) => void}
 */
export function drawSides(maze, { cell, place, reach }, shut) {
  const nextSide = [...SIDES].findIndex((_, side) => isShut(maze, cell, side) !== shut);
  if (reach) setSideAt(maze, place, shut);
  else if (nextSide >= 0) setSide(maze, cell, nextSide, shut);
  return ({ place: to }, { place: from }) => {
    const steps = Math.ceil(distance(from, to) / WALL_REACH);
    for (let step = 1; step <= steps; step++) {
      setSideAt(maze, [from[0] + ((to[0] - from[0]) * step) / steps, from[1] + ((to[1] - from[1]) * step) / steps], shut);
    }
  };
}

/** @type {(maze: Maze, cell: Cell) => string} */
export function describeSides(maze, cell) {
  const shut = SIDE_NAMES.filter((_, side) => isShut(maze, cell, side));
  return shut.length ? `walls ${shut.join(", ")}` : "no walls";
}

/**
 * A pixel for each cell, wall and corner.
 * @param {Maze} maze
 */
function farView(maze) {
  const known = farViews.get(maze);
  if (known?.revision === maze.revision) return known.raster;
  const width = 2 * maze.cols + 1;
  const raster = new Raster({ rows: 2 * maze.rows + 1, cols: width }, paletteOf([null, "wall"]));
  const offsets = [-width, 1, width, -1];
  maze.cells.forEach((mask, index) => {
    const middle = (2 * Math.floor(index / maze.cols) + 1) * width + 2 * (index % maze.cols) + 1;
    for (let side = 0; side < 4; side++) {
      const [wall, along] = [middle + offsets[side], offsets[side ^ 1]];
      if ((mask >> side) & 1) raster.codes[wall - along] = raster.codes[wall] = raster.codes[wall + along] = 1;
    }
  });
  farViews.set(maze, { revision: maze.revision, raster });
  return raster;
}

/**
 * @param {View} view
 * @param {Maze} maze
 */
export function drawThinWalls(view, maze) {
  if (view.scale < STROKED_SCALE) {
    view.context.save();
    view.context.transform(0.5, 0, 0, 0.5, -0.25, -0.25);
    farView(maze).draw({ ...view, scale: view.scale / 2 });
    view.context.restore();
    return;
  }
  const lines = new Path2D();
  eachVisibleCell(view, (row, col) => {
    const corners = [[col, row], [col + 1, row], [col + 1, row + 1], [col, row + 1]];
    corners.forEach(([x, y], side) => {
      if (!isShut(maze, [row, col], side)) return;
      lines.moveTo(x, y);
      lines.lineTo(corners[(side + 1) % 4][0], corners[(side + 1) % 4][1]);
    });
  });
  stroke(view, lines, "wall", 0.14);
}
