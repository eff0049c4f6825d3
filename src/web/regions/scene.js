import { eachVisibleCell } from "../stage/paint.js";
import { Solver } from "../stage/solver.js";
import { fitScene, revealStage } from "../stage/stage.js";
import { choose, chosen, element, isTicked } from "../ui/dom.js";
import { TILES, patchyBoard, unmatchedBoard } from "./board.js";
import { drawTile } from "./draw.js";
import { playFlood } from "./flood.js";
import { showRegions } from "./labels.js";
import { Match } from "./match.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Answer } from "../stage/solver.js" */
/** @import { Scene } from "../stage/stage.js" */

/** @type {Record<string, string>} */
const HINTS = {
  bfs: "Click a tile. The flood spreads in waves over the tiles of its kind.",
  dfs: "Click a tile. The flood runs as far as it can before it turns back.",
  regions: "Tiles of one kind that touch are one region. The number on it is its size.",
  match: "Click two neighbouring tiles, or drag one, to swap them. Lines of three or more clear.",
  bucket: "A flood over pixels. It spreads to colours that are within the tolerance of the one you click.",
};
const SIZE = matchMedia("(max-width: 600px)").matches ? { rows: 9, cols: 9 } : { rows: 10, cols: 16 };

const solver = new Solver(solve);
let patches = patchyBoard(SIZE);
let match = new Match(unmatchedBoard(SIZE), solver);
/** @type {Cell | null} Where the flood starts; null until a place is picked. */
let entry = null;

const isMatch = () => chosen("mode") === "match";
const board = () => (isMatch() ? match.board : patches);

/**
 * The middle of the largest region, which makes the best first flood.
 * @param {Turn} turn
 */
async function bestEntry({ ask }) {
  /** @type {{regions: {cells: Cell[]}[]}} */
  const { regions } = await ask("regions", { grid: patches.grid });
  const [{ cells }] = regions.sort((a, b) => b.cells.length - a.cells.length);
  return cells[cells.length >> 1];
}

/**
 * @param {Turn} turn
 * @returns {Promise<Answer>}
 */
async function solve(turn) {
  const mode = chosen("mode");
  const moves = isTicked("corners") ? { neighbors: 8 } : {};
  if (mode === "match") return match.start(turn);
  if (mode === "regions") return showRegions(turn, patches, moves);
  entry ??= await bestEntry(turn);
  return playFlood(turn, patches, { entry, search: mode, ...moves });
}

/** @type {Scene} */
export const regionsScene = {
  name: "Board",
  size: board,
  solver,
  draw(view) {
    if (isMatch()) match.draw(view);
    else if (solver.answer) solver.draw(view);
    else eachVisibleCell(view, (row, col) => drawTile(view, [row, col], patches.at([row, col])));
  },
  describe: (cell) => TILES[board().at(cell)].name,
  pointer: () => "pointer",
  press({ cell }) {
    if (isMatch()) return match.press(cell);
    entry = cell;
    if (chosen("mode") === "regions") choose("mode", "bfs");
    else solver.replace(solve);
    return {};
  },
  deselect: () => match.deselect(),
};

function updateControls() {
  const isBucket = chosen("mode") === "bucket";
  element("mode-hint").textContent = HINTS[chosen("mode")];
  element("corners-option").hidden = isMatch() || isBucket;
  element("hint").hidden = !isMatch();
  element("board-options").hidden = isBucket;
  element("bucket-options").hidden = !isBucket;
}

function refresh() {
  updateControls();
  if (chosen("mode") !== "bucket") solver.refresh();
  else solver.answer = null;
}

function deal() {
  if (isMatch()) match = new Match(unmatchedBoard(SIZE), solver);
  else [patches, entry] = [patchyBoard(SIZE), null];
  fitScene();
  refresh();
  revealStage();
}

export function setUpRegions() {
  updateControls();
  for (const id of ["mode", "corners"]) element(id).addEventListener("change", refresh);
  element("deal").addEventListener("click", deal);
  element("hint").addEventListener("click", () => match.giveHint());
}
