import { isSameCell } from "../stage/camera.js";
import { FLOOR, GROUND, SAND, WALL, WATER } from "./maze.js";

/** @import { Cell } from "../stage/camera.js" */
/** @import { Maze } from "./maze.js" */

/** @type {Record<string, string>} */
export const TOOL_HINTS = {
  move: "Drag the entry or an exit, and the paths follow. Drag elsewhere to pan.",
  entry: "Click a cell to start from there.",
  exit: "Click to add or remove an exit. With none, every gap in the border is one.",
  floor: "Drag to clear walls, sand and water.",
  wall: "Drag to build walls. Hold Shift to pan.",
  sand: `Drag to spread sand. A step onto it costs ${GROUND[SAND].price}, where the floor costs 1.`,
  water: `Drag to pour water. A step into it costs ${GROUND[WATER].price}, where the floor costs 1.`,
};

/** @type {(a: Cell, b: Cell) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Cell[]} cells
 * @param {Cell} target
 * @returns {Cell | undefined}
 */
const nearest = (cells, target) => cells.toSorted((a, b) => distance(a, target) - distance(b, target))[0];

/**
 * @param {Maze} maze
 * @param {Cell} cell
 * @param {number} reach
 */
export function markerNear(maze, cell, reach) {
  return nearest(maze.markers.filter((marker) => distance(marker, cell) <= reach), cell);
}

/**
 * Moves a marker to the open cell nearest to a target, if one is close.
 * @param {Maze} maze
 * @param {Cell} marker
 * @param {Cell} target
 */
function moveMarker(maze, marker, target) {
  const radius = 2;
  /** @type {Cell[]} */
  const free = [];
  for (let row = target[0] - radius; row <= target[0] + radius; row++) {
    for (let col = target[1] - radius; col <= target[1] + radius; col++) {
      const isTaken = maze.hasMarker([row, col]) && !isSameCell(marker, [row, col]);
      if ((maze.at(row, col) ?? WALL) !== WALL && !isTaken) free.push([row, col]);
    }
  }
  Object.assign(marker, nearest(free, target));
}

/**
 * Paints a line without diagonal gaps, since a fast pointer skips cells.
 * @param {Maze} maze
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} code
 */
function paintLine(maze, from, to, code) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(right);
  for (let step = 0; step <= steps; step++) {
    const rowSteps = steps && Math.round((step * Math.abs(down)) / steps);
    maze.paint([from[0] + Math.sign(down) * rowSteps, from[1] + Math.sign(right) * (step - rowSteps)], code);
  }
}

/**
 * Applies a tool to a cell, and gives what a drag from there does, or null to pan.
 * @param {Maze} maze
 * @param {string} tool
 * @param {Cell} cell
 * @param {number} reach
 * @returns {((to: Cell, from: Cell) => void) | null}
 */
export function applyTool(maze, tool, cell, reach) {
  let marker = markerNear(maze, cell, reach);
  if (tool === "exit" && marker && marker !== maze.entry) {
    maze.exits = maze.exits.filter((exit) => exit !== marker);
    return () => {};
  }
  if (!marker && (tool === "entry" || tool === "exit")) {
    if (maze.at(...cell) === WALL) maze.paint(cell, FLOOR);
    marker = [...cell];
    if (tool === "entry") maze.entry = marker;
    else maze.exits.push(marker);
  }
  const held = marker;
  if (held) return (to) => moveMarker(maze, held, to);
  if (tool === "move") return null;
  const code = GROUND.findIndex(({ name }) => name === tool);
  maze.paint(cell, code);
  return (to, from) => paintLine(maze, from, to, code);
}
