import { isSameCell } from "../stage/layout.js";
import { Raster, paletteOf } from "../stage/raster.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { Picture } from "../stage/picture.js" */

/**
 * All that the reader has made of a maze.
 * @typedef {object} Drawing
 * @property {number} rows
 * @property {number} cols
 * @property {Uint8Array} cells Row by row: codes of GROUND, or with thin walls a bit for each of SIDES.
 * @property {boolean} [isThin]
 * @property {string} [hex] This and `wrap` are as in the API.
 * @property {string} [wrap]
 * @property {Cell} [entry]
 * @property {Cell[]} [exits]
 * @property {[Cell, Cell][]} [links]
 * @property {{picture: Picture, cells: Uint8Array}} [backdrop] A picture, and the cells that it shows.
 * @property {string} [source] Where it was loaded from.
 */

export const FLOOR = 0;
export const WALL = 1;
export const SAND = 2;
export const WATER = 3;

/** @type {{name: string, letter: string, price?: number, move?: string}[]} What a cell can be, by its code. */
export const GROUND = [
  { name: "floor", letter: "." },
  { name: "wall", letter: "#" },
  { name: "sand", letter: ":", price: 3 },
  { name: "water", letter: "~", price: 8 },
  ...[..."UDLRQEZC"].map((move, index) => ({ name: "one-way", letter: "^v<>↖↗↙↘"[index], move })),
];

/** The sides that the bits 1, 2, 4 and 8 of a thin-walled cell stand for. */
export const SIDES = "URDL";

/** The code of a cell that the backdrop shows as it is. */
const AS_PICTURED = GROUND.length;

/** A drawing that is being worked on. */
export class Maze {
  /** Counts the changes to the cells. */
  revision = 0;

  /** @param {Drawing} drawing */
  constructor({ rows, cols, cells, isThin = false, hex, wrap, entry, exits = [], links = [], backdrop, source = "" }) {
    this.rows = rows;
    this.cols = cols;
    this.cells = cells.slice();
    this.isThin = isThin;
    this.hex = hex;
    this.wrap = wrap;
    this.entry = entry;
    this.exits = exits;
    this.links = links;
    this.backdrop = backdrop;
    this.source = source;
    const palette = GROUND.map(({ name }, code) => (code === FLOOR && !backdrop ? null : name));
    const shown = backdrop ? cells.map((code, index) => (code === backdrop.cells[index] ? AS_PICTURED : code)) : this.cells;
    this.raster = new Raster(this, paletteOf([...palette, null]), shown);
  }

  /**
   * Markers and links are replaced, never changed in place, so a copy may share them.
   * @returns {Drawing}
   */
  get drawing() {
    const { rows, cols, cells, isThin, hex, wrap, entry, exits, links, backdrop, source } = this;
    return { rows, cols, cells: cells.slice(), isThin, hex, wrap, entry, exits, links, backdrop, source };
  }

  /** Differs after any edit. */
  get signature() {
    return JSON.stringify([this.revision, this.entry, this.exits, this.links, this.wrap]);
  }

  get markers() {
    return this.entry ? [this.entry, ...this.exits] : this.exits;
  }

  /** Whether two cells that follow each other on a path may lie far apart. */
  get hasJumps() {
    return Boolean(this.wrap || this.links.length);
  }

  /** @param {Cell} cell */
  indexOf([row, col]) {
    return row * this.cols + col;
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
  isOpen(cell) {
    const code = this.at(...cell);
    return code !== undefined && (this.isThin || code !== WALL);
  }

  /** @param {Cell} cell */
  hasMarker(cell) {
    return this.markers.some((marker) => isSameCell(marker, cell));
  }

  /** @param {Cell} cell */
  linkAt(cell) {
    return this.links.find((ends) => ends.some((end) => isSameCell(end, cell)));
  }

  /**
   * @param {Cell} cell
   * @param {number} code
   */
  paint(cell, code) {
    const index = this.indexOf(cell);
    if ((this.at(...cell) ?? code) === code) return;
    this.cells[index] = code;
    this.raster.set(index, code === this.backdrop?.cells[index] ? AS_PICTURED : code);
    this.revision++;
  }
}
