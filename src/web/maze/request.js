import { KeptGrid } from "../api/kept.js";
import { pack } from "../api/packed.js";
import { GROUND, SIDES } from "./maze.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Drawing, Maze } from "./maze.js" */

/** Up to here a grid goes as rows, which can be read. A larger one is packed and kept. */
const MOST_READABLE_CELLS = 8000;

/** @type {WeakMap<Maze, {revision: number, kept: KeptGrid}>} Each maze as it was last sent. */
const sent = new WeakMap();

/** @param {Drawing} drawing */
const isReadable = ({ cells }) => cells.length <= MOST_READABLE_CELLS;

/**
 * The kinds of ground beyond floor and wall that a drawing has, each with the value that it is sent as.
 * @param {Drawing} drawing
 */
export function specialGround(drawing) {
  const kinds = GROUND.map((kind, code) => ({ ...kind, code, value: isReadable(drawing) ? kind.letter : code }));
  return kinds.filter(({ price, move, code }) => (price || move) && !drawing.isThin && drawing.cells.includes(code));
}

/**
 * The fields that say how to read the grid. Those that it does not need are undefined.
 * @param {Drawing} drawing
 */
export function boardOf(drawing) {
  const { isThin, hex, wrap, links } = drawing;
  const ground = specialGround(drawing);
  /** @param {"price" | "move"} key */
  function table(key) {
    const entries = ground.filter((kind) => kind[key]).map((kind) => [kind.value, kind[key]]);
    return entries.length ? Object.fromEntries(entries) : undefined;
  }
  return {
    costs: table("price"),
    one_way: table("move"),
    sides: isThin ? { walls: SIDES } : undefined,
    hex,
    wrap,
    links: links?.length ? links.map(([from, to]) => ({ from, to })) : undefined,
  };
}

/** @param {Drawing} drawing */
export function gridOf(drawing) {
  const { rows, cols, cells, isThin } = drawing;
  if (!isReadable(drawing)) return pack(drawing, cells);
  const lines = Array.from({ length: rows }, (_, row) => [...cells.subarray(row * cols, (row + 1) * cols)]);
  return isThin ? lines : lines.map((line) => line.map((code) => GROUND[code].letter).join(""));
}

/**
 * @param {Turn} turn
 * @param {Maze} maze
 * @param {string} route
 * @param {object} question
 */
export function askAbout(turn, maze, route, question) {
  const fields = { ...question, ...boardOf(maze) };
  const source = () => ({ grid: gridOf(maze) });
  const before = sent.get(maze);
  const now = before?.revision === maze.revision ? before : { revision: maze.revision, kept: new KeptGrid(source) };
  sent.set(maze, now);
  // The server indexes what it keeps, which is wasted on a grid that the next stroke changes.
  const isBeingDrawn = before && before !== now;
  return isReadable(maze) || isBeingDrawn ? turn.ask(route, { ...fields, ...source() }) : now.kept.ask(turn, route, fields);
}
