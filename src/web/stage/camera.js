/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {{rows: number, cols: number}} Size
 * @typedef {{x: number, y: number}} Point In CSS pixels from the canvas's top left corner.
 */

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
    const { rows, cols } = this.grid;
    const scale = Math.min((this.width - 2 * MARGIN) / cols, (this.height - 2 * MARGIN) / rows);
    return clamp(scale > 8 ? Math.floor(scale) : scale, 0.001, LARGEST_CELL);
  }

  /** @returns {Point} */
  get middle() {
    return { x: this.width / 2, y: this.height / 2 };
  }

  fit() {
    this.scale = this.#fittingScale;
    this.x = Math.round((this.width - this.grid.cols * this.scale) / 2);
    this.y = Math.round((this.height - this.grid.rows * this.scale) / 2);
    this.isFitted = true;
  }

  /**
   * Moves the grid, but never off the middle of the canvas.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { x, y } = this.middle;
    this.x = clamp(this.x + right, x - this.grid.cols * this.scale, x);
    this.y = clamp(this.y + down, y - this.grid.rows * this.scale, y);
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
  reveal([row, col]) {
    const x = this.x + col * this.scale;
    const y = this.y + row * this.scale;
    const right = clamp(x, 0, this.width - this.scale) - x;
    const down = clamp(y, 0, this.height - this.scale) - y;
    if (right || down) this.pan(right, down);
  }

  /**
   * The cell under a point, which may be outside the grid.
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt({ x, y }) {
    return [Math.floor((y - this.y) / this.scale), Math.floor((x - this.x) / this.scale)];
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  nearestInside([row, col]) {
    return [clamp(row, 0, this.grid.rows - 1), clamp(col, 0, this.grid.cols - 1)];
  }
}

/** @type {(a: Cell, b: Cell) => boolean} */
export const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];
