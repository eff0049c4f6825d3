import { unpack } from "../api/packed.js";
import { SIDES } from "../maze/maze.js";
import { checkSize, drawingFrom } from "../maze/saved.js";
import { Picture } from "../stage/picture.js";
import { number } from "../ui/words.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Drawing } from "../maze/maze.js" */

/**
 * @typedef {object} Upload
 * @property {string} name
 * @property {{file: string, form?: string}} source As the API takes it.
 * @property {object} [saved] What it holds, if that may be a maze that the page saved.
 */

/**
 * Masks with their bits in the page's order. A hole is shut all round.
 * @param {(number | null)[][]} rows
 * @param {{walls?: string, openings?: string}} sides
 */
function thinCells(rows, { walls, openings }) {
  const bits = [...SIDES].map((side) => (walls ?? openings ?? "").indexOf(side));
  /** @type {(mask: number | null, bit: number) => boolean} */
  const isShut = (mask, bit) => mask === null || Boolean((mask >> bit) & 1) === Boolean(walls);
  return Uint8Array.from(rows.flat(), (mask) =>
    bits.reduce((sum, bit, side) => sum | (Number(isShut(mask, bit)) << side), 0));
}

/**
 * The server reads kinds of picture that browsers do not, and then gives the pixels.
 * @param {Turn} turn
 * @param {string} file
 */
function pictureOf({ ask }, file) {
  return Picture.open(file).catch(async () => {
    const { grid } = await ask("grid", { file }, () => false);
    const pixels = new ImageData(new Uint8ClampedArray(unpack(grid)), grid.width);
    return Picture.painted(grid.width, grid.height, (context) => context.putImageData(pixels, 0, 0));
  });
}

/**
 * The maze in a file, as the server understands it.
 * @param {Turn} turn
 * @param {Upload} upload
 * @param {object} answers Fields that settle what the server asked.
 * @returns {Promise<Drawing>}
 */
export async function readMaze(turn, { name, source, saved }, answers) {
  const own = saved && (await drawingFrom(saved).catch(() => null));
  if (own) return { ...own, source: name };
  const reply = await turn.ask("grid", { ...answers, format: "walls", ...source });
  const { rows, cols, form, grid, hex, sides, entry, exits } = reply;
  checkSize({ rows, cols });
  const cells = sides ? thinCells((await turn.ask("grid", { ...answers, ...source })).grid, sides) : unpack(grid);
  const backdrop = form === "picture" ? { picture: await pictureOf(turn, source.file), cells } : undefined;
  const title = `${name}, ${number(rows)} × ${number(cols)}`;
  return { rows, cols, cells, isThin: Boolean(sides), hex, entry, exits, backdrop, source: title };
}
