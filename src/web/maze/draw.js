import { extentOf, headingOf, placeOf } from "../stage/layout.js";
import {
  DETAIL_SCALE, addArrow, addCell, addDisc, addLink, addPolygon, eachVisibleCell, fill, stroke, write,
} from "../stage/paint.js";
import { GROUND, SAND, WALL, WATER } from "./maze.js";
import { drawThinWalls } from "./thin.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */

const WALL_WIDTH = 0.34;
const SMALLEST_MARKER = 9;

/**
 * Walls as rounded lines through their cells, filled where they are more than one cell thick.
 * @param {View} view
 * @param {Maze} maze
 */
function drawSlimWalls(view, maze) {
  const lines = new Path2D();
  const blocks = new Path2D();
  /** @type {(row: number, col: number) => boolean} */
  const isWall = (row, col) => maze.at(row, col) === WALL;
  eachVisibleCell(view, (row, col) => {
    if (!isWall(row, col)) return;
    const [goesRight, goesDown] = [isWall(row, col + 1), isWall(row + 1, col)];
    if (goesRight) addLink(lines, [row, col], [row, col + 1]);
    if (goesDown) addLink(lines, [row, col], [row + 1, col]);
    // No step passes between walls that touch at a corner.
    for (const side of [col - 1, col + 1]) {
      if (isWall(row + 1, side) && !goesDown && !isWall(row, side)) addLink(lines, [row, col], [row + 1, side]);
    }
    if (goesRight && goesDown && isWall(row + 1, col + 1)) blocks.rect(col + 0.5, row + 0.5, 1, 1);
    if (!goesRight && !goesDown && !isWall(row - 1, col) && !isWall(row, col - 1)) {
      blocks.roundRect(col + 0.25, row + 0.25, 0.5, 0.5, 0.18);
    }
  });
  stroke(view, lines, "wall", WALL_WIDTH);
  fill(view, blocks, "wall");
}

/**
 * Sand has dots, water has ripples and one-way cells have arrows, so that colour is not the only cue.
 * @param {View} view
 * @param {Maze} maze
 * @param {number} [size] Of each patch, where 1 fills its cell.
 */
export function drawSpecialGround(view, maze, size = 1) {
  if (maze.isThin) return;
  const patches = { sand: new Path2D(), water: new Path2D(), "one-way": new Path2D() };
  const marks = new Path2D();
  eachVisibleCell(view, (row, col) => {
    const code = maze.cells[maze.indexOf([row, col])];
    if (code <= WALL) return;
    const place = placeOf(maze, [row, col]);
    const [y, x] = place;
    const { name, move } = GROUND[code];
    addCell(patches[/** @type {keyof patches} */ (name)], maze, [row, col], size);
    if (code === SAND) addDisc(marks, place, 0.03);
    if (move) addArrow(marks, place, headingOf(maze, move), 0.15);
    if (code !== WATER) return;
    marks.moveTo(x + 0.25, y + 0.5);
    marks.bezierCurveTo(x + 0.45, y + 0.25, x + 0.55, y + 0.75, x + 0.75, y + 0.5);
  });
  for (const [name, shape] of Object.entries(patches)) fill(view, shape, name);
  stroke(view, marks, "muted", 0.05);
}

/**
 * @param {View} view
 * @param {Maze} maze
 */
function drawHexes(view, maze) {
  const [walls, outlines] = [new Path2D(), new Path2D()];
  eachVisibleCell(view, (row, col) => addCell(maze.isOpen([row, col]) ? outlines : walls, maze, [row, col], 1));
  stroke(view, outlines, "line", 1 / view.scale);
  fill(view, walls, "wall");
}

/**
 * The grid's edge, if walls do not show it, with dashes where it wraps around.
 * @param {View} view
 * @param {Maze} maze
 */
function drawEdges(view, maze) {
  const [height, width] = extentOf(maze);
  const [frame, seams] = [new Path2D(), new Path2D()];
  const isWalled = !maze.isThin && view.scale >= DETAIL_SCALE && maze.cells[0] === WALL && maze.cells.at(-1) === WALL;
  if (!isWalled && !maze.hex) frame.rect(0, 0, width, height);
  for (const far of [0, 1]) {
    if (maze.wrap && maze.wrap !== "y") addLink(seams, [-0.5, far * width - 0.5], [height - 0.5, far * width - 0.5]);
    if (maze.wrap && maze.wrap !== "x") addLink(seams, [far * height - 0.5, -0.5], [far * height - 0.5, width - 0.5]);
  }
  stroke(view, frame, "line", 1 / view.scale);
  stroke(view, seams, "link", 2 / view.scale, [6 / view.scale]);
}

/**
 * @param {View} view
 * @param {Maze} maze
 * @param {() => void} drawAnswer Goes over the ground, but under walls that lie between cells.
 */
export function drawGround(view, maze, drawAnswer) {
  maze.backdrop?.picture.draw(view);
  drawEdges(view, maze);
  if (maze.isThin) {
    drawAnswer();
    drawThinWalls(view, maze);
    return;
  }
  const isDetailed = view.scale >= DETAIL_SCALE;
  if (!isDetailed || maze.backdrop) maze.raster.draw(view);
  if (isDetailed) drawSpecialGround(view, maze);
  if (isDetailed && !maze.backdrop) (maze.hex ? drawHexes : drawSlimWalls)(view, maze);
  drawAnswer();
}

/**
 * The entry is a ring, the exits are numbered diamonds, and each teleporter is a pair of lettered discs.
 * @param {View} view
 * @param {Maze} maze
 * @param {Cell | null} looseEnd
 */
export function drawMarkers(view, maze, looseEnd) {
  const { entry, exits, links } = maze;
  const radius = Math.max(maze.isThin ? 0.3 : 0.48, SMALLEST_MARKER / view.scale);
  [...links, looseEnd ? [looseEnd] : []].forEach((ends, index) => {
    const places = ends.map((end) => placeOf(maze, end));
    const [from, to] = places;
    if (to) stroke(view, addLink(new Path2D(), from, to), "link", 1.5 / view.scale, [5 / view.scale]);
    for (const place of places) {
      fill(view, addDisc(new Path2D(), place, radius), "link");
      write(view, place, ((index % 26) + 10).toString(36).toUpperCase(), "floor", radius * 1.2);
    }
  });
  exits.forEach((exit, index) => {
    const diamond = addPolygon(new Path2D(), placeOf(maze, exit), radius, 4);
    stroke(view, diamond, "floor", radius * 0.7);
    stroke(view, diamond, "exit", radius * 0.35);
    fill(view, diamond, "exit");
    if (exits.length > 1) write(view, placeOf(maze, exit), String(index + 1), "floor", radius * 1.1);
  });
  if (!entry) return;
  fill(view, addDisc(new Path2D(), placeOf(maze, entry), radius * 1.2), "floor");
  stroke(view, addDisc(new Path2D(), placeOf(maze, entry), radius * 0.72), "entry", radius * 0.56);
}
