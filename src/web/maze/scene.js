import { isSameCell } from "../stage/layout.js";
import { Solver } from "../stage/solver.js";
import { fitScene, redraw, revealStage } from "../stage/stage.js";
import { choose, chosen, control, element, isTicked, radios, valueOf } from "../ui/dom.js";
import { History } from "../work/history.js";
import { drawGround, drawMarkers } from "./draw.js";
import { GENERATORS } from "./generate.js";
import { GROUND, Maze } from "./maze.js";
import { askAbout, specialGround } from "./request.js";
import { describeSides } from "./thin.js";
import { TOOLS, dropLooseEnd, looseEnd, markerNear } from "./tools.js";
import { VIEWS } from "./views.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Answer } from "../stage/solver.js" */
/** @import { Gesture, Scene, Spot } from "../stage/stage.js" */
/** @import { Legend } from "../ui/notices.js" */
/** @import { Drawing } from "./maze.js" */

const wrapMenu = control("wrap", HTMLSelectElement);
const solver = new Solver(solve);

/** @type {History<Drawing>} */
export const mazeHistory = new History(show);

/** @type {Maze} */
let maze;

const allowsDiagonals = () => !maze.hex && !maze.isThin;

/** @returns {Legend} */
function groundLegend() {
  const kinds = new Map(specialGround(maze).map(({ name, price }) => [name, price ? `Costs ${price}` : "One way"]));
  /** @type {Legend} */
  const links = maze.links.length ? [["link", "Teleporter"]] : [];
  return [["entry", "Entry"], ["exit", "Exit"], ...kinds, ...links];
}

/**
 * @param {Turn} turn
 * @returns {Promise<Answer>}
 */
async function solve(turn) {
  const moves = isTicked("diagonals") && allowsDiagonals() ? { neighbors: 8 } : {};
  const { status, legend, ...rest } = maze.entry
    ? await VIEWS[chosen("view")].solve((route, fields) => askAbout(turn, maze, route, { ...fields, ...moves }), maze)
    : { status: "It has no entry yet. Click a cell to start from there.", legend: [] };
  return { ...rest, status: maze.source ? `${maze.source}. ${status}` : status, legend: [...groundLegend(), ...legend] };
}

/** Shows the controls that suit the maze, the view and the tool. */
function updateControls() {
  for (const radio of radios("tool")) radio.disabled = maze.isThin && Boolean(TOOLS[radio.value].needsGround);
  if (maze.isThin && TOOLS[chosen("tool")].needsGround) choose("tool", "move");
  const { hint, thinHint = hint } = TOOLS[chosen("tool")];
  element("tool-hint").textContent = maze.isThin ? thinHint : hint;
  element("view-hint").textContent = VIEWS[chosen("view")].hint;
  element("diagonals-option").hidden = !allowsDiagonals();
  element("arrows-option").hidden = chosen("view") !== "distances";
  element("keep-away-option").hidden = chosen("view") !== "shortest" || !maze.backdrop;
  wrapMenu.value = maze.wrap ?? "";
  dropLooseEnd();
  redraw();
}

/** @param {Cell} cell */
function describeGround(cell) {
  if (maze.entry && isSameCell(maze.entry, cell)) return "entry";
  if (maze.hasMarker(cell)) return "exit";
  if (maze.linkAt(cell)) return "teleporter";
  return maze.isThin ? describeSides(maze, cell) : GROUND[maze.cells[maze.indexOf(cell)]].name;
}

/**
 * A whole stroke is one step of undo.
 * @param {Spot} start
 * @returns {Gesture | null}
 */
function press(start) {
  const edited = maze;
  const before = edited.signature;
  let [solved, last] = [before, start];
  const drag = TOOLS[chosen("tool")].apply(edited, start);
  function follow() {
    if (solved === edited.signature) return redraw();
    solved = edited.signature;
    solver.follow();
  }
  follow();
  return drag && {
    move(next) {
      drag(next, last);
      last = next;
      follow();
    },
    end: () => edited === maze && solved !== before && mazeHistory.add(maze.drawing),
  };
}

/** @type {Scene} */
export const mazeScene = {
  name: "Maze",
  size: () => maze,
  solver,
  history: mazeHistory,
  draw(view) {
    drawGround(view, maze, () => solver.draw(view));
    drawMarkers(view, maze, looseEnd);
  },
  describe: (cell) => describeGround(cell) + (solver.answer?.describe?.(cell) ?? ""),
  pointer: (spot) => (chosen("tool") !== "move" ? "crosshair" : markerNear(maze, spot) ? "move" : "grab"),
  press,
  deselect: dropLooseEnd,
};

/** @param {Drawing} drawing */
function show(drawing) {
  const isSameShape = drawing.rows === maze.rows && drawing.cols === maze.cols && drawing.hex === maze.hex;
  maze = new Maze(drawing);
  if (!isSameShape) fitScene();
  updateControls();
  solver.refresh();
}

/**
 * Undo brings back the maze before it.
 * @param {Drawing} drawing
 */
export function replaceMaze(drawing) {
  mazeHistory.add(drawing);
  show(drawing);
  fitScene();
  revealStage();
}

function generate() {
  const [rows, cols] = valueOf("size").split("x").map(Number);
  return GENERATORS[valueOf("kind")]({ rows, cols });
}

function clear() {
  replaceMaze({ ...maze.drawing, cells: new Uint8Array(maze.cells.length), links: [], backdrop: undefined, source: "" });
}

function changeWrap() {
  mazeHistory.add({ ...maze.drawing, wrap: wrapMenu.value || undefined });
  show(mazeHistory.current);
}

/** @param {Drawing[]} drawings Those to start with, oldest first, if there are any. */
export function setUpMaze(drawings) {
  for (const drawing of drawings.length ? drawings : [generate()]) mazeHistory.add(drawing);
  maze = new Maze(mazeHistory.current);
  updateControls();
  control("more", HTMLDetailsElement).open = Boolean(maze.wrap || element("more").querySelector("input:checked"));
  element("tool").addEventListener("change", ({ target }) => (target === wrapMenu ? changeWrap() : updateControls()));
  for (const id of ["view", "view-options"]) {
    element(id).addEventListener("change", ({ target }) => {
      updateControls();
      if (target !== element("arrows")) solver.refresh();
    });
  }
  element("generate").addEventListener("click", () => replaceMaze(generate()));
  element("clear").addEventListener("click", clear);
  for (const id of ["kind", "size"]) element(id).addEventListener("change", () => replaceMaze(generate()));
}
