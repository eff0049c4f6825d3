import { DETAIL_SCALE, addDisc, addLink, addPolygon, eachVisibleCell, fill, stroke, write } from "../stage/paint.js";
import { colour } from "../ui/theme.js";
import { SAND, WALL, WATER } from "./maze.js";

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
  eachVisibleCell({ ...view, top: view.top - 1, left: view.left - 1 }, (row, col) => {
    if (!isWall(row, col)) return;
    const [goesRight, goesDown] = [isWall(row, col + 1), isWall(row + 1, col)];
    if (goesRight) addLink(lines, [row, col], [row, col + 1]);
    if (goesDown) addLink(lines, [row, col], [row + 1, col]);
    if (goesRight && goesDown && isWall(row + 1, col + 1)) blocks.rect(col + 0.5, row + 0.5, 1, 1);
    if (!goesRight && !goesDown && !isWall(row - 1, col) && !isWall(row, col - 1)) {
      blocks.roundRect(col + 0.25, row + 0.25, 0.5, 0.5, 0.18);
    }
  });
  stroke(view, lines, "wall", WALL_WIDTH);
  fill(view, blocks, "wall");
}

/**
 * Sand has dots and water has ripples, so that colour is not the only cue.
 * @param {View} view
 * @param {Maze} maze
 */
function drawPricedGround(view, maze) {
  const [sand, water, marks] = [new Path2D(), new Path2D(), new Path2D()];
  eachVisibleCell(view, (row, col) => {
    if (maze.at(row, col) === SAND) {
      sand.rect(col, row, 1, 1);
      addDisc(marks, [row, col], 0.03);
    } else if (maze.at(row, col) === WATER) {
      water.rect(col, row, 1, 1);
      marks.moveTo(col + 0.25, row + 0.5);
      marks.bezierCurveTo(col + 0.45, row + 0.25, col + 0.55, row + 0.75, col + 0.75, row + 0.5);
    }
  });
  fill(view, sand, "sand");
  fill(view, water, "water");
  stroke(view, marks, "muted", 0.05);
}

/**
 * @param {View} view
 * @param {Maze} maze
 */
export function drawGround(view, maze) {
  if (view.scale < DETAIL_SCALE) {
    maze.raster.draw(view);
  } else {
    drawPricedGround(view, maze);
    drawSlimWalls(view, maze);
  }
  if (view.scale < DETAIL_SCALE || maze.cells[0] !== WALL || maze.cells.at(-1) !== WALL) {
    view.context.strokeStyle = colour("line");
    view.context.lineWidth = 1 / view.scale;
    view.context.strokeRect(0, 0, maze.cols, maze.rows);
  }
}

/**
 * The entry is a ring, and the exits are numbered diamonds.
 * @param {View} view
 * @param {Maze} maze
 */
export function drawMarkers(view, { entry, exits }) {
  const radius = Math.max(0.48, SMALLEST_MARKER / view.scale);
  exits.forEach((exit, index) => {
    const diamond = addPolygon(new Path2D(), exit, radius, 4);
    stroke(view, diamond, "floor", radius * 0.7);
    stroke(view, diamond, "exit", radius * 0.35);
    fill(view, diamond, "exit");
    if (exits.length > 1) write(view, exit, String(index + 1), "floor", radius * 1.1);
  });
  if (!entry) return;
  fill(view, addDisc(new Path2D(), entry, radius * 1.2), "floor");
  stroke(view, addDisc(new Path2D(), entry, radius * 0.72), "entry", radius * 0.56);
}
