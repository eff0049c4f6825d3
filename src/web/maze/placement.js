import { FLOOR, WALL } from "./maze.js";
import { askAbout, valueOf } from "./request.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Cell } from "../stage/camera.js" */
/** @import { Maze } from "./maze.js" */

/** With more gaps than this, the border is open ground and not a wall with doors. */
const MOST_DOORS = 6;

/** @param {Maze} maze */
function gapsInBorder(maze) {
  /** @type {Cell[]} */
  const gaps = [];
  for (let row = 0; row < maze.rows; row++) {
    const stride = row === 0 || row === maze.rows - 1 ? 1 : Math.max(1, maze.cols - 1);
    for (let col = 0; col < maze.cols; col += stride) {
      if (maze.at(row, col) !== WALL) gaps.push([row, col]);
    }
  }
  return gaps;
}

/**
 * The first cell of the largest open region.
 * @param {Turn} turn
 * @param {Maze} maze
 * @returns {Promise<Cell>}
 */
async function roomiestStart(turn, maze) {
  // No more than the 1,000 regions that a reply lists can be this large.
  const fields = { values: [valueOf(maze, FLOOR)], min_size: Math.ceil(maze.cells.length / 1000), format: "none" };
  /** @type {{regions: {size: number, first: Cell}[]}} */
  const { regions } = await askAbout(turn, maze, "regions", fields);
  const [largest] = regions.sort((a, b) => b.size - a.size);
  return largest?.first ?? maze.cellOf(maze.cells.findIndex((code) => code !== WALL));
}

/**
 * Gives an entry and exits to a maze that came without: its doors, or else two cells far apart.
 * @param {Turn} turn
 * @param {Maze} maze With at least one open cell.
 */
export async function placeMarkers(turn, maze) {
  const doors = gapsInBorder(maze).filter((gap) => !maze.hasMarker(gap));
  const hasDoors = doors.length >= 2 && doors.length <= MOST_DOORS;
  const entry = hasDoors ? doors[0] : await roomiestStart(turn, maze);
  if (!maze.exits.length && hasDoors) {
    maze.exits = doors.slice(1);
  } else if (!maze.exits.length) {
    const fields = { entry, walls: [valueOf(maze, WALL)], format: "none" };
    maze.exits = [(await askAbout(turn, maze, "distances", fields)).farthest.cell];
  }
  maze.entry = entry;
}
