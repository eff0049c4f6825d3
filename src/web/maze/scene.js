import { Problem } from "../api/client.js";
import { runLatest } from "../api/latest.js";
import { isSameCell } from "../stage/camera.js";
import { fitScene, redraw } from "../stage/stage.js";
import { choose, chosen, control, element, isTicked } from "../ui/dom.js";
import { showLegend, showStatus } from "../ui/notices.js";
import { loadTrack } from "../ui/player.js";
import { drawGround, drawMarkers } from "./draw.js";
import { GENERATORS } from "./generate.js";
import { GROUND, WALL } from "./maze.js";
import { placeMarkers } from "./placement.js";
import { askAbout, costsOf, isText, pricedCodes } from "./request.js";
import { TOOL_HINTS, applyTool, markerNear } from "./tools.js";
import { VIEWS } from "./views.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Scene } from "../stage/stage.js" */
/** @import { Legend } from "../ui/notices.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Answer } from "./views.js" */

const sizeMenu = control("size", HTMLSelectElement);

/** @type {Maze} */
let maze;
/** @type {Answer | null} */
let answer = null;

/** @returns {Legend} */
function groundLegend() {
  const priced = pricedCodes(maze).map((code) => GROUND[code]);
  /** @type {Legend} */
  const prices = priced.map(({ name, price }) => [name, `Costs ${price}`]);
  return [["entry", "Entry"], ["exit", "Exit"], ...prices];
}

/** @param {string} text */
const announce = (text) => showStatus(maze.source ? `${maze.source}. ${text}` : text);

/**
 * @param {Turn} turn
 * @param {boolean} isEdit An edit shows its outcome at once, instead of playing from the start.
 */
async function solve(turn, isEdit) {
  if (maze.isDraft) return announce("Which values are walls? Tick them, then solve.");
  if (!maze.cells.some((code) => code !== WALL)) return announce("Every cell is a wall.");
  if (!maze.entry) await placeMarkers(turn, maze);
  const { route, fields, present, plays } = VIEWS[chosen("view")];
  const moves = isTicked("diagonals") ? { neighbors: 8 } : {};
  const reply = await askAbout(turn, maze, route, { ...fields(maze), ...moves, ...costsOf(maze) });
  answer = present(reply, maze);
  announce(answer.status);
  showLegend([...groundLegend(), ...answer.legend]);
  const searchCue = isEdit ? "end" : "play";
  loadTrack(answer.track ?? null, plays ? searchCue : "start");
  redraw();
}

function clearAnswer() {
  answer = null;
  loadTrack(null);
  showLegend([]);
  redraw();
}

function refresh() {
  element("view-hint").textContent = VIEWS[chosen("view")].hint;
  element("arrows-option").hidden = chosen("view") !== "distances";
  clearAnswer();
  if (!isText(maze)) announce("Solving…");
  runLatest((turn) => solve(turn, false));
}

function followEdit() {
  redraw();
  runLatest((turn) => solve(turn, true).catch((error) => {
    if (error instanceof Problem) clearAnswer();
    throw error;
  }));
}

/** @type {Scene} */
export const mazeScene = {
  name: "Maze",
  size: () => maze,
  refresh,
  draw(view) {
    drawGround(view, maze);
    answer?.draw(view);
    drawMarkers(view, maze);
  },
  describe(cell) {
    const marker = maze.entry && isSameCell(maze.entry, cell) ? "entry" : "exit";
    const name = maze.hasMarker(cell) ? marker : GROUND[maze.cells[maze.indexOf(cell)]].name;
    return name + (answer?.describe?.(cell) ?? "");
  },
  pointer(cell, reach) {
    if (markerNear(maze, cell, reach)) return "move";
    return chosen("tool") === "move" ? "grab" : "crosshair";
  },
  press(cell, reach) {
    const drag = applyTool(maze, chosen("tool"), cell, reach);
    if (!drag) return null;
    followEdit();
    let last = cell;
    return (next) => {
      if (isSameCell(next, last)) return;
      drag(next, last);
      last = next;
      followEdit();
    };
  },
};

/** @param {Maze} next */
export function showMaze(next) {
  maze = next;
  if (maze.source) choose("tool", "move");
  fitScene();
  refresh();
}

function generate() {
  const [rows, cols] = sizeMenu.value.split("x").map(Number);
  return GENERATORS[control("kind", HTMLSelectElement).value]({ rows, cols });
}

function explainTool() {
  element("tool-hint").textContent = TOOL_HINTS[chosen("tool")];
}

export function setUpMaze() {
  if (matchMedia("(max-width: 600px)").matches) sizeMenu.selectedIndex = 0;
  maze = generate();
  explainTool();
  element("tool").addEventListener("change", explainTool);
  element("view").addEventListener("change", ({ target }) => (target === element("arrows") ? redraw() : refresh()));
  element("generate").addEventListener("click", () => showMaze(generate()));
  for (const id of ["kind", "size"]) element(id).addEventListener("change", () => showMaze(generate()));
}
