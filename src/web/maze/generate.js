import { FLOOR, Maze, SAND, WALL, WATER } from "./maze.js";

/** @import { Size } from "../stage/camera.js" */

/** @param {number} limit */
const randomBelow = (limit) => Math.floor(Math.random() * limit);

/**
 * Tunnels between the cells whose row and column are odd, backing up at dead ends.
 * @param {Size} size Both odd.
 */
function carve({ rows, cols }) {
  const cells = new Uint8Array(rows * cols).fill(WALL);
  const trail = [cols + 1];
  cells[cols + 1] = FLOOR;
  while (trail.length) {
    const here = trail[trail.length - 1];
    const col = here % cols;
    const steps = [here > 3 * cols && -cols, here < (rows - 3) * cols && cols, col > 1 && -1, col < cols - 2 && 1];
    const untried = steps.map(Number).filter((step) => step && cells[here + 2 * step] === WALL);
    if (untried.length) {
      const step = untried[randomBelow(untried.length)];
      cells[here + step] = cells[here + 2 * step] = FLOOR;
      trail.push(here + 2 * step);
    } else {
      trail.pop();
    }
  }
  return cells;
}

/**
 * Opens an entry on the left and two exits on the right.
 * @param {Size} size
 * @param {Uint8Array} cells
 */
function withDoors({ rows, cols }, cells) {
  const maze = new Maze({ rows, cols }, cells);
  maze.entry = [(rows >> 1) | 1, 0];
  maze.exits = [[1, cols - 1], [rows - 2, cols - 1]];
  for (const door of maze.markers) maze.paint(door, FLOOR);
  return maze;
}

/** @param {Size} size */
function loops(size) {
  const { rows, cols } = size;
  const cells = carve(size);
  for (let row = 1; row < rows - 1; row++) {
    for (let col = 1 + (row % 2); col < cols - 1; col += 2) {
      if (Math.random() < 0.05) cells[row * cols + col] = FLOOR;
    }
  }
  return withDoors(size, cells);
}

/**
 * Noise, smoothed by letting each cell follow the majority around it.
 * @param {Size} size
 */
function caves({ rows, cols }) {
  let cells = new Uint8Array(rows * cols).map(() => (Math.random() < 0.47 ? WALL : FLOOR));
  for (let round = 0; round < 4; round++) {
    const next = new Uint8Array(rows * cols).fill(WALL);
    /** @param {number} index */
    const wallsInColumn = (index) => cells[index - cols] + cells[index] + cells[index + cols];
    for (let row = 1; row < rows - 1; row++) {
      for (let index = row * cols + 1; index < (row + 1) * cols - 1; index++) {
        if (wallsInColumn(index - 1) + wallsInColumn(index) + wallsInColumn(index + 1) < 5) next[index] = FLOOR;
      }
    }
    cells = next;
  }
  return new Maze({ rows, cols }, cells);
}

/**
 * A field with ponds and dunes.
 * @param {Size} size
 */
function open({ rows, cols }) {
  const cells = new Uint8Array(rows * cols);
  for (let patch = 0; patch < 12; patch++) {
    const [middleRow, middleCol] = [randomBelow(rows), randomBelow(cols)];
    const radius = (rows * (1 + Math.random())) / 11;
    for (let row = Math.max(0, Math.ceil(middleRow - radius)); row < Math.min(rows, middleRow + radius); row++) {
      const half = Math.round(Math.sqrt(radius ** 2 - (row - middleRow) ** 2));
      const [start, end] = [Math.max(0, middleCol - half), Math.min(cols, middleCol + half + 1)];
      cells.fill(patch < 7 ? SAND : WATER, row * cols + start, row * cols + end);
    }
  }
  return withDoors({ rows, cols }, cells);
}

/** @type {Record<string, (size: Size) => Maze>} */
export const GENERATORS = { perfect: (size) => withDoors(size, carve(size)), loops, caves, open };
