import { count, number } from "../ui/words.js";

/** @import { Size } from "../stage/camera.js" */

/**
 * A grid as a file has it, before anyone has said what its values mean.
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} cols
 * @property {Uint32Array} codes For each cell, an index into `values`.
 * @property {{text: string, cells: number, isWall: boolean}[]} values
 * @property {boolean} isClear Whether the format settles which values are walls.
 */

/**
 * One of the grids in a file. It is decoded when it is picked.
 * @typedef {{name: string, read: () => Table | Promise<Table>}} Layer
 */

/** What a canvas can hold in every common browser. */
const MOST_CELLS = 4096 * 4096;
const LONGEST_SIDE = 16_384;

/** @param {Size} size */
export function checkSize({ rows, cols }) {
  if (![rows, cols].every((side) => Number.isInteger(side) && side > 0)) throw new Error("It holds no grid.");
  if (rows * cols > MOST_CELLS || Math.max(rows, cols) > LONGEST_SIDE) {
    throw new Error(`This page draws up to ${count(MOST_CELLS, "cell")} and ${number(LONGEST_SIDE)} a side, and the ` +
      `grid is ${number(rows)} × ${number(cols)}. The API itself takes larger ones.`);
  }
}

/**
 * @template T
 * @param {Size} size
 * @param {(index: number) => T} valueAt
 * @param {(value: T) => {text?: string, isWall: boolean, isClear: boolean}} judge Called once for each value.
 * @returns {Table}
 */
export function tabulate({ rows, cols }, valueAt, judge) {
  checkSize({ rows, cols });
  /** @type {Table} */
  const table = { rows, cols, codes: new Uint32Array(rows * cols), values: [], isClear: true };
  /** @type {Map<T, number>} */
  const seen = new Map();
  for (let index = 0; index < rows * cols; index++) {
    const value = valueAt(index);
    let code = seen.get(value);
    if (code === undefined) {
      const { text = String(value), isWall, isClear } = judge(value);
      code = table.values.push({ text, cells: 0, isWall }) - 1;
      seen.set(value, code);
      table.isClear &&= isClear;
    }
    table.codes[index] = code;
    table.values[code].cells++;
  }
  return table;
}
