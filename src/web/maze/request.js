import { Problem } from "../api/client.js";
import { GROUND, SAND, WATER } from "./maze.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Maze } from "./maze.js" */

/** Up to here a grid goes as rows of text, which can be read. A larger one is packed and kept. */
const MOST_TEXT_CELLS = 8000;

/** @param {Maze} maze */
export const isText = (maze) => maze.cells.length <= MOST_TEXT_CELLS;

/** @param {Maze} maze */
export const pricedCodes = (maze) => [SAND, WATER].filter((code) => maze.cells.includes(code));

/**
 * The value that stands for a code of GROUND in this maze's requests.
 * @param {Maze} maze
 * @param {number} code
 */
export const valueOf = (maze, code) => (isText(maze) ? GROUND[code].letter : code);

/**
 * The `costs` field, if the maze needs one.
 * @param {Maze} maze
 */
export function costsOf(maze) {
  const prices = pricedCodes(maze).map((code) => [valueOf(maze, code), GROUND[code].price]);
  return prices.length ? { costs: Object.fromEntries(prices) } : {};
}

/** @param {Maze} maze */
function textRows({ rows, cols, cells }) {
  const letters = Array.from(cells, (code) => GROUND[code].letter).join("");
  return Array.from({ length: rows }, (_, row) => letters.slice(row * cols, (row + 1) * cols));
}

/** @param {Maze} maze */
function packBits({ rows, cols, cells }) {
  const stride = Math.ceil(cols / 8);
  const bytes = new Uint8Array(rows * stride);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) bytes[row * stride + (col >> 3)] |= cells[row * cols + col] << (7 - (col & 7));
  }
  return bytes;
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  const mostArguments = 8192;
  let binary = "";
  for (let start = 0; start < bytes.length; start += mostArguments) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + mostArguments));
  }
  return btoa(binary);
}

/** @param {Maze} maze */
function packed(maze) {
  const bits = pricedCodes(maze).length ? 8 : 1;
  return { width: maze.cols, height: maze.rows, bits, data: base64(bits === 1 ? packBits(maze) : maze.cells) };
}

/**
 * Asks about a maze. A large one is sent once and then named by its id, until it changes or the server
 * has dropped it.
 * @param {Turn} turn
 * @param {Maze} maze
 * @param {string} route
 * @param {object} fields
 */
export async function askAbout({ ask }, maze, route, fields) {
  if (isText(maze)) return ask(route, { ...fields, grid: textRows(maze) });
  const { revision, kept } = maze;
  if (kept?.revision === revision) {
    try {
      return await ask(route, { ...fields, grid_id: kept.id });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unknown_grid")) throw error;
    }
  }
  // The server indexes what it keeps, which is wasted on a grid that the next stroke changes.
  const isBeingDrawn = maze.sent !== null && maze.sent !== revision;
  maze.sent = revision;
  if (isBeingDrawn) return ask(route, { ...fields, grid: packed(maze) });
  return ask(route, { ...fields, keep: true, grid: packed(maze) }, ({ grid_id: id }) => {
    maze.kept = id ? { id, revision } : null;
  });
}
