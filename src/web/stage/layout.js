/**
 * @typedef {[row: number, col: number]} Cell
 * @typedef {[down: number, right: number]} Place Where a cell is drawn. On squares, the cell itself.
 * @typedef {{rows: number, cols: number, hex?: string}} Size `hex` is as in the API.
 */

/** How far apart the lines of hexes are, if neighbours are 1 apart. */
const HEX_PITCH = Math.sqrt(3) / 2;
/** From a hex's middle to its corners. */
export const HEX_RADIUS = 1 / Math.sqrt(3);

/** @type {Record<string, Cell>} */
export const MOVES = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1], Q: [-1, -1], E: [-1, 1], Z: [1, -1], C: [1, 1] };

/** @type {(a: Cell, b: Cell) => boolean} */
export const isSameCell = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(a: Place, b: Place) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Cell[]} cells
 * @param {(cell: Cell) => number} howFar
 */
export const nearest = (cells, howFar) => cells.toSorted((a, b) => howFar(a) - howFar(b))[0];

/**
 * The cells up to `radius` away along each axis, on the grid or not.
 * @param {Cell} cell
 * @param {number} radius
 * @returns {Cell[]}
 */
export function cellsAround([row, col], radius) {
  const offsets = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  return offsets.flatMap((down) => offsets.map((right) => /** @type {Cell} */ ([row + down, col + right])));
}

/** @param {Size} size */
export const hasHexRows = ({ hex }) => Boolean(hex?.endsWith("r"));

/**
 * @param {Size} size
 * @param {Cell} cell
 * @returns {Place}
 */
export function placeOf(size, cell) {
  if (!size.hex) return cell;
  const [line, along] = hasHexRows(size) ? cell : [cell[1], cell[0]];
  const isShifted = Boolean(line & 1) === size.hex.startsWith("odd");
  const [across, shifted] = [line * HEX_PITCH + HEX_RADIUS - 0.5, along + (isShifted ? 0.5 : 0)];
  return hasHexRows(size) ? [across, shifted] : [shifted, across];
}

/**
 * The cell at a place, which may be outside the grid.
 * @param {Size} size
 * @param {Place} place
 * @returns {Cell}
 */
export function cellAt(size, place) {
  const [down, right] = place;
  if (!size.hex) return [Math.round(down), Math.round(right)];
  const [row, col] = hasHexRows(size) ? [down / HEX_PITCH, right] : [down, right / HEX_PITCH];
  return nearest(cellsAround([Math.round(row), Math.round(col)], 1), (cell) => distance(placeOf(size, cell), place));
}

/**
 * The height and width of the whole grid.
 * @param {Size} size
 */
export function extentOf(size) {
  const { rows, cols, hex } = size;
  /** @param {number} lines */
  const across = (lines) => (lines - 1) * HEX_PITCH + 2 * HEX_RADIUS;
  if (!hex) return [rows, cols];
  return hasHexRows(size) ? [across(rows), cols + 0.5] : [rows + 0.5, across(cols)];
}

/**
 * Which way a move of the API points, at a length of 1.
 * @param {Size} size
 * @param {string} move
 * @returns {Place}
 */
export function headingOf(size, move) {
  const [down, right] = MOVES[move];
  if (!down || !right) return [down, right];
  if (!size.hex) return [down * Math.SQRT1_2, right * Math.SQRT1_2];
  return hasHexRows(size) ? [down * HEX_PITCH, right / 2] : [down / 2, right * HEX_PITCH];
}

/**
 * The moves to a cell's neighbours, clockwise.
 * @param {Size} size
 */
export const movesOn = (size) => [...(!size.hex ? "RDLU" : hasHexRows(size) ? "RCZLQE" : "CDZQUE")];
