import { pack, unpack } from "../api/packed.js";
import { Picture } from "../stage/picture.js";
import { number } from "../ui/words.js";
import { GROUND, SIDES } from "./maze.js";
import { boardOf, gridOf } from "./request.js";

/** @import { Cell, Size } from "../stage/layout.js" */
/** @import { Drawing } from "./maze.js" */

/** What a browser's canvas can hold. */
const MOST_CELLS = 2 ** 24;
const LONGEST_SIDE = 2 ** 14;

/** @param {Size} size */
export function checkSize({ rows, cols }) {
  if (rows * cols <= MOST_CELLS && Math.max(rows, cols) <= LONGEST_SIDE) return;
  throw new Error(`It is ${number(rows)} × ${number(cols)}. The page draws up to ${number(MOST_CELLS)} cells, ` +
    `and ${number(LONGEST_SIDE)} a side; the API itself takes more.`);
}

/**
 * A drawing as JSON. But for `backdrop`, it is a request to /v1/paths.
 * @param {Drawing} drawing
 */
export function savedForm(drawing) {
  const { entry, exits, backdrop } = drawing;
  return {
    entry,
    exits: exits?.length ? exits : undefined,
    ...boardOf(drawing),
    grid: gridOf(drawing),
    backdrop: backdrop && { file: backdrop.picture.url, grid: pack(drawing, backdrop.cells) },
  };
}

/** @param {any} grid As `gridOf` gives it. */
function cellsFrom(grid) {
  const size = Array.isArray(grid) ? { rows: grid.length, cols: grid[0].length } : { rows: grid.height, cols: grid.width };
  checkSize(size);
  if (!Array.isArray(grid)) return { ...size, cells: unpack(grid) };
  /** @param {string | number} value */
  const codeOf = (value) => (typeof value === "number" ? value : GROUND.findIndex(({ letter }) => letter === value));
  return { ...size, cells: Uint8Array.from(grid.flatMap((row) => [...row]), codeOf) };
}

/** @param {Drawing} drawing */
function isSound({ rows, cols, cells, isThin, hex, wrap, entry, exits = [], links = [], backdrop }) {
  /** @param {Cell} cell */
  const isInside = (cell) =>
    cell.length === 2 && cell.every((at, axis) => Number.isInteger(at) && at >= 0 && at < [rows, cols][axis]);
  const codeCount = isThin ? 2 ** SIDES.length : GROUND.length;
  return rows > 0 && cols > 0 && cells.length === rows * cols && cells.every((code) => code < codeCount) &&
    /^(odd|even)-[rq]$/.test(hex ?? "odd-r") && ["x", "y", "both"].includes(wrap ?? "x") &&
    [entry ?? [0, 0], ...exits, ...links.flat()].every((cell) => isInside(/** @type {Cell} */ (cell))) &&
    (backdrop?.cells.length ?? cells.length) === cells.length;
}

/**
 * The way back from `savedForm`. It fails on anything else.
 * @param {any} saved
 * @returns {Promise<Drawing>}
 */
export async function drawingFrom(saved) {
  const { grid, entry, exits, sides, hex, wrap, links, backdrop } = saved;
  /** @type {Drawing} */
  const drawing = {
    ...cellsFrom(grid),
    isThin: Boolean(sides),
    hex,
    wrap,
    entry,
    exits,
    links: links?.map((/** @type {{from: Cell, to: Cell}} */ { from, to }) => [from, to]),
    backdrop: backdrop && { picture: await Picture.open(backdrop.file), cells: cellsFrom(backdrop.grid).cells },
  };
  // A request with other prices or fields would come back as a different maze.
  /** @type {Record<string, unknown>} */
  const again = isSound(drawing) ? savedForm(drawing) : {};
  const keys = new Set([...Object.keys(saved), ...Object.keys(again)]);
  if ([...keys].some((key) => JSON.stringify(saved[key]) !== JSON.stringify(again[key]))) {
    throw new Error("This is not a maze as the page saves it.");
  }
  return drawing;
}
