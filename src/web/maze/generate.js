import { MOVES } from "../stage/layout.js";
import { FLOOR, SAND, SIDES, WALL, WATER } from "./maze.js";

/** @import { Cell, Size } from "../stage/layout.js" */
/** @import { Drawing } from "./maze.js" */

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
  /** @type {Cell[]} */
  const [entry, ...exits] = [[(rows >> 1) | 1, 0], [1, cols - 1], [rows - 2, cols - 1]];
  for (const [row, col] of [entry, ...exits]) cells[row * cols + col] = FLOOR;
  return { rows, cols, cells, entry, exits };
}

/**
 * Digs a winding passage from the entry to each exit, so that there is a way.
 * @param {ReturnType<withDoors>} drawing
 */
function withPassages(drawing) {
  const { rows, cols, cells, entry, exits } = drawing;
  for (const [lastRow] of exits) {
    for (let [row, col] = [entry[0], 1]; col < cols - 1; col++) {
      const drift = Math.round((lastRow - row) / (cols - 1 - col) + (col < cols - 2 ? 3 * Math.random() - 1.5 : 0));
      const next = Math.max(1, Math.min(row + drift, rows - 2));
      for (let dug = Math.min(row, next); dug <= Math.max(row, next); dug++) cells[dug * cols + col] = FLOOR;
      row = next;
    }
  }
  return drawing;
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
  return withPassages(withDoors({ rows, cols }, cells));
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

/**
 * The same maze as `loops`, with a cell for each of its rooms.
 * @param {Size} size
 * @returns {Drawing}
 */
function thin(size) {
  const blocks = loops(size);
  const [rows, cols] = [size.rows >> 1, size.cols >> 1];
  const offsets = [...SIDES].map((side) => MOVES[side][0] * size.cols + MOVES[side][1]);
  const cells = new Uint8Array(rows * cols).map((_, index) => {
    const room = (2 * Math.floor(index / cols) + 1) * size.cols + 2 * (index % cols) + 1;
    return offsets.reduce((mask, offset, side) => mask | (blocks.cells[room + offset] << side), 0);
  });
  /** @type {(door: Cell) => Cell} */
  const inside = ([row, col]) => [row >> 1, Math.min(col >> 1, cols - 1)];
  return { rows, cols, cells, isThin: true, entry: inside(blocks.entry), exits: blocks.exits.map(inside) };
}

/**
 * Rocks on a field. It has an even number of rows, so that it can wrap around.
 * @param {Size} size
 * @returns {Drawing}
 */
function hexes({ rows, cols }) {
  const field = open({ rows: rows + 1, cols });
  const cells = field.cells.map((code) => (code === FLOOR && Math.random() < 0.36 ? WALL : code));
  return { ...withPassages(withDoors(field, cells)), hex: "odd-r" };
}

/** @type {Record<string, (size: Size) => Drawing>} */
export const GENERATORS = { perfect: (size) => withDoors(size, carve(size)), loops, caves, open, thin, hexes };
