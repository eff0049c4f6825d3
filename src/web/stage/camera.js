import { cellAt, extentOf, placeOf } from "./layout.js";

/** @import { Cell, Place, Size } from "./layout.js" */

/** @typedef {{x: number, y: number}} Point In CSS pixels from the canvas's top left corner. */

const MARGIN = 12;
const LARGEST_CELL = 96;

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** Where the grid lies on the canvas. */
export class Camera {
  /** Pixels a cell. */
  scale = 1;
  /** The grid's top left corner. */
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  /** @type {Size} */
  grid = { rows: 1, cols: 1 };
  /** Whether the reader has left the view as `fit` made it. */
  isFitted = true;

  get #fittingScale() {
    const [rows, cols] = extentOf(this.grid);
    const scale = Math.min((this.width - 2 * MARGIN) / cols, (this.height - 2 * MARGIN) / rows);
    return clamp(scale > 8 ? Math.floor(scale) : scale, 0.001, LARGEST_CELL);
  }

  /** @returns {Point} */
  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  fit() {
    const [rows, cols] = extentOf(this.grid);
    this.scale = this.#fittingScale;
    this.x = Math.round((this.width - cols * this.scale) / 2);
    this.y = Math.round((this.height - rows * this.scale) / 2);
    this.isFitted = true;
  }

  /**
   * Moves the grid, but never off the middle of the canvas.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { x, y } = this.middle;
    const [rows, cols] = extentOf(this.grid);
    this.x = clamp(this.x + right, x - cols * this.scale, x);
    this.y = clamp(this.y + down, y - rows * this.scale, y);
    this.isFitted = false;
  }

  /**
   * @param {number} factor
   * @param {Point} [still] The point that stays where it is.
   */
  zoom(factor, still = this.middle) {
    const growth = clamp(this.scale * factor, this.#fittingScale / 2, LARGEST_CELL) / this.scale;
    this.scale *= growth;
    this.pan((this.x - still.x) * (growth - 1), (this.y - still.y) * (growth - 1));
  }

  /**
   * Pans just enough to show a cell.
   * @param {Cell} cell
   */
  reveal(cell) {
    const [row, col] = placeOf(this.grid, cell);
    const x = this.x + col * this.scale;
    const y = this.y + row * this.scale;
    const right = clamp(x, 0, this.width - this.scale) - x;
    const down = clamp(y, 0, this.height - this.scale) - y;
    if (right || down) this.pan(right, down);
  }

  /**
   * @param {Point} point
   * @returns {Place}
   */
  placeAt({ x, y }) {
    return [(y - this.y) / this.scale - 0.5, (x - this.x) / this.scale - 0.5];
  }

  /**
   * The cell under a point, which may be outside the grid.
   * @param {Point} point
   */
  cellAt(point) {
    return cellAt(this.grid, this.placeAt(point));
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  nearestInside([row, col]) {
    return [clamp(row, 0, this.grid.rows - 1), clamp(col, 0, this.grid.cols - 1)];
  }
}
