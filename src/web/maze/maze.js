import { isSameCell } from "../stage/camera.js";
import { Raster, paletteOf } from "../stage/raster.js";

/** @import { Cell, Size } from "../stage/camera.js" */

export const FLOOR = 0;
export const WALL = 1;
export const SAND = 2;
export const WATER = 3;

/** What a cell can be, by its code. */
export const GROUND = [
  { name: "floor", letter: ".", price: 1 },
  { name: "wall", letter: "#", price: Infinity },
  { name: "sand", letter: ":", price: 3 },
  { name: "water", letter: "~", price: 8 },
];

/** A grid with its entry and exits. */
export class Maze {
  /** @type {Cell | null} Null until the server has found a good place. */
  entry = null;
  /** @type {Cell[]} */
  exits = [];
  /** Counts the changes to the cells. */
  revision = 0;
  /** @type {number | null} The revision that was last sent in full. */
  sent = null;
  /** @type {{id: string, revision: number} | null} The copy that the server keeps. */
  kept = null;
  /** True while the reader has yet to say which values are walls. */
  isDraft = false;
  /** Where it was loaded from, if it was. */
  source = "";

  /**
   * @param {Size} size
   * @param {Uint8Array} cells Codes of GROUND, row by row.
   */
  constructor({ rows, cols }, cells) {
    this.rows = rows;
    this.cols = cols;
    this.cells = cells;
    this.raster = new Raster(this, paletteOf(GROUND.map(({ name }) => name)), cells);
  }

  get markers() {
    return this.entry ? [this.entry, ...this.exits] : this.exits;
  }

  /** @param {Cell} cell */
  indexOf([row, col]) {
    return row * this.cols + col;
  }

  /**
   * @param {number} index
   * @returns {Cell}
   */
  cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /**
   * Undefined outside the grid.
   * @param {number} row
   * @param {number} col
   */
  at(row, col) {
    return col >= 0 && col < this.cols ? this.cells[row * this.cols + col] : undefined;
  }

  /** @param {Cell} cell */
  hasMarker(cell) {
    return this.markers.some((marker) => isSameCell(marker, cell));
  }

  /**
   * @param {Cell} cell
   * @param {number} code
   */
  paint(cell, code) {
    if (this.at(...cell) === code || (code === WALL && this.hasMarker(cell))) return;
    this.raster.set(this.indexOf(cell), code);
    this.revision++;
  }
}
