import { cellAt, cellsAround, distance, headingOf, isSameCell, movesOn, nearest, placeOf } from "../stage/layout.js";
import { FLOOR, GROUND, SAND, WALL, WATER } from "./maze.js";
import { drawSides } from "./thin.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { Spot } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */

/**
 * @typedef {(to: Spot, from: Spot) => void} Drag
 * @typedef {object} Tool
 * @property {string} hint
 * @property {string} [thinHint] In its place with thin walls.
 * @property {boolean} [needsGround] Thin walls leave no room in a cell's value for it.
 * @property {(maze: Maze, spot: Spot) => Drag | null} apply Gives what a drag from there does, or null to pan.
 */

/** A marker that is dragged over a wall goes to an open cell this near. */
const SNAP_RADIUS = 2;

/** @type {Cell | null} The end of a teleporter that waits for its other end. */
export let looseEnd = null;

export function dropLooseEnd() {
  looseEnd = null;
}

/**
 * @param {Maze} maze
 * @param {Spot} spot
 * @returns {Cell | undefined}
 */
export function markerNear(maze, { cell, reach }) {
  const near = [...maze.markers, ...maze.links.flat()].filter((marker) => distance(marker, cell) <= reach);
  return nearest(near, (marker) => distance(marker, cell));
}

/**
 * @param {Maze} maze
 * @param {Cell} start The entry, an exit or a teleporter's end.
 * @returns {Drag}
 */
function dragMarker(maze, start) {
  let held = start;
  return ({ cell: target }) => {
    /** @param {Cell} cell */
    const isFree = (cell) => maze.isOpen(cell) && (isSameCell(cell, held) || !(maze.hasMarker(cell) || maze.linkAt(cell)));
    const next = nearest(cellsAround(target, SNAP_RADIUS).filter(isFree), (cell) => distance(cell, target)) ?? held;
    /** @param {Cell} cell */
    const moved = (cell) => (cell === held ? next : cell);
    maze.entry &&= moved(maze.entry);
    maze.exits = maze.exits.map(moved);
    maze.links = maze.links.map(([from, to]) => [moved(from), moved(to)]);
    held = next;
  };
}

/**
 * Makes room for a marker.
 * @param {Maze} maze
 * @param {Cell} cell
 * @returns {Cell}
 */
function opened(maze, cell) {
  if (!maze.isOpen(cell)) maze.paint(cell, FLOOR);
  return [...cell];
}

/**
 * The cells from one to another without diagonal gaps, since a fast pointer skips cells.
 * @param {Maze} maze
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]}
 */
function cellsBetween(maze, from, to) {
  const [start, end] = [placeOf(maze, from), placeOf(maze, to)];
  const [down, right] = [end[0] - start[0], end[1] - start[1]];
  const steps = Math.round(maze.hex ? 2 * distance(start, end) : Math.abs(down) + Math.abs(right));
  return Array.from({ length: steps }, (_, index) => {
    const part = (index + 1) / steps;
    if (maze.hex) return cellAt(maze, [start[0] + down * part, start[1] + right * part]);
    const rowSteps = Math.round(Math.abs(down) * part);
    return [from[0] + Math.sign(down) * rowSteps, from[1] + Math.sign(right) * (index + 1 - rowSteps)];
  });
}

/**
 * @param {number} code
 * @returns {Tool["apply"]}
 */
const brush = (code) => (maze, spot) => {
  if (maze.isThin) return drawSides(maze, spot, code === WALL);
  /** @param {Cell} cell */
  function dab(cell) {
    if (code !== WALL || !(maze.hasMarker(cell) || maze.linkAt(cell))) maze.paint(cell, code);
  }
  dab(spot.cell);
  return (to, from) => cellsBetween(maze, from.cell, to.cell).forEach(dab);
};

/** @type {Tool["apply"]} */
function toggleExit(maze, { cell }) {
  const others = maze.exits.filter((exit) => !isSameCell(exit, cell));
  const added = maze.hasMarker(cell) ? null : opened(maze, cell);
  maze.exits = added ? [...others, added] : others;
  return added ? dragMarker(maze, added) : () => {};
}

/** @type {Tool["apply"]} */
function placeLinkEnd(maze, { cell }) {
  const [first, removed] = [looseEnd, maze.linkAt(cell)];
  looseEnd = first || removed ? null : cell;
  /** @type {(from: Cell, to: Cell) => Drag} */
  function join(from, to) {
    const end = opened(maze, to);
    maze.links = [...maze.links, [opened(maze, from), end]];
    looseEnd = null;
    return dragMarker(maze, end);
  }
  if (removed) maze.links = maze.links.filter((link) => link !== removed);
  else if (first && !isSameCell(first, cell)) return join(first, cell);
  /** @type {Drag | undefined} */
  let drag;
  return (to, from) => {
    const isFree = !isSameCell(to.cell, cell) && maze.isOpen(to.cell) && !maze.linkAt(to.cell);
    if (drag) drag(to, from);
    else if (looseEnd && isFree) drag = join(cell, to.cell);
  };
}

/** @type {Tool["apply"]} */
function pointOneWay(maze, { cell }) {
  const moves = movesOn(maze);
  /** @type {(at: Cell, move: string) => void} */
  const point = (at, move) => maze.paint(at, GROUND.findIndex((kind) => kind.move === move));
  point(cell, moves[(moves.indexOf(GROUND[maze.cells[maze.indexOf(cell)]].move ?? "") + 1) % moves.length]);
  return (to, from) => {
    let last = from.cell;
    for (const next of cellsBetween(maze, from.cell, to.cell)) {
      const [[lastDown, lastRight], [down, right]] = [placeOf(maze, last), placeOf(maze, next)];
      const move = moves.find((each) => distance(headingOf(maze, each), [down - lastDown, right - lastRight]) < 0.1);
      if (move) for (const at of [last, next].filter((each) => maze.isOpen(each))) point(at, move);
      last = next;
    }
  };
}

/** @type {Record<string, Tool>} */
export const TOOLS = {
  move: {
    hint: "Drag the entry or an exit, and the paths follow. Drag elsewhere to pan.",
    apply(maze, spot) {
      const marker = markerNear(maze, spot);
      return marker ? dragMarker(maze, marker) : null;
    },
  },
  entry: {
    hint: "Click a cell to start from there.",
    apply: (maze, { cell }) => dragMarker(maze, (maze.entry = opened(maze, cell))),
  },
  exit: { hint: "Click to add or remove an exit. With none, every gap in the border is one.", apply: toggleExit },
  floor: {
    hint: "Drag to clear walls, sand, water and arrows.",
    thinHint: "Click a wall, or drag through walls, to clear them.",
    apply: brush(FLOOR),
  },
  wall: {
    hint: "Drag to build walls. Hold Shift to pan.",
    thinHint: "Click or drag along the lines between cells to build walls.",
    apply: brush(WALL),
  },
  sand: {
    hint: `Drag to spread sand. A step onto it costs ${GROUND[SAND].price}, where the floor costs 1.`,
    needsGround: true,
    apply: brush(SAND),
  },
  water: {
    hint: `Drag to pour water. A step into it costs ${GROUND[WATER].price}, where the floor costs 1.`,
    needsGround: true,
    apply: brush(WATER),
  },
  link: { hint: "Click two cells to join them by one step. Click an end to remove it.", apply: placeLinkEnd },
  one_way: {
    hint: "Drag the way that cells must be left, or click one to turn its arrow.",
    needsGround: true,
    apply: pointOneWay,
  },
};
