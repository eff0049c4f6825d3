import { runLatest } from "../api/latest.js";
import { eachVisibleCell } from "../stage/paint.js";
import { fitScene, redraw } from "../stage/stage.js";
import { choose, chosen, element, isTicked } from "../ui/dom.js";
import { showLegend, showStatus } from "../ui/notices.js";
import { loadTrack } from "../ui/player.js";
import { TILES, patchyBoard, unmatchedBoard } from "./board.js";
import { drawTile } from "./draw.js";
import { playFlood } from "./flood.js";
import { showRegions } from "./labels.js";
import { Match } from "./match.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Cell } from "../stage/camera.js" */
/** @import { Scene, View } from "../stage/stage.js" */

/** @type {Record<string, string>} */
const HINTS = {
  bfs: "Click a tile. The flood spreads in waves over the tiles of its kind.",
  dfs: "Click a tile. The flood runs as far as it can before it turns back.",
  regions: "Tiles of one kind that touch are one region. The number on it is its size.",
  match: "Click two neighbouring tiles, or drag one, to swap them. Lines of three or more clear.",
};
const SIZE = matchMedia("(max-width: 600px)").matches ? { rows: 9, cols: 9 } : { rows: 10, cols: 16 };

let patches = patchyBoard(SIZE);
let match = new Match(unmatchedBoard(SIZE));
/** @type {Cell | null} Where the flood starts; null until a place is picked. */
let entry = null;
/** @type {((view: View) => void) | null} */
let drawAnswer = null;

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

/** @param {Turn} turn */
async function solve(turn) {
  const mode = chosen("mode");
  const moves = isTicked("corners") ? { neighbors: 8 } : {};
  if (mode === "match") {
    await match.settle(turn);
    showStatus("Swap two neighbouring tiles to make a line of three.");
  } else if (mode === "regions") {
    drawAnswer = await showRegions(turn, patches, moves);
  } else {
    entry ??= await bestEntry(turn);
    drawAnswer = await playFlood(turn, patches, { entry, search: mode, ...moves });
  }
  redraw();
}

function refresh() {
  element("mode-hint").textContent = HINTS[chosen("mode")];
  element("corners-option").hidden = isMatch();
  drawAnswer = null;
  loadTrack(null);
  showLegend(TILES.map(({ letter, name }, tile) => [`tile-${tile}`, `${letter}: ${name}`]));
  redraw();
  runLatest(solve);
}

/** @type {Scene} */
export const regionsScene = {
  name: "Board",
  size: board,
  refresh,
  draw(view) {
    if (isMatch()) match.draw(view);
    else if (drawAnswer) drawAnswer(view);
    else eachVisibleCell(view, (row, col) => drawTile(view, [row, col], patches.at([row, col])));
  },
  describe: (cell) => TILES[board().at(cell)].name,
  pointer: () => "pointer",
  press(cell) {
    if (isMatch()) {
      match.pick(cell);
      return (next) => match.dragTo(next);
    }
    entry = cell;
    if (chosen("mode") === "regions") choose("mode", "bfs");
    else runLatest(solve);
    return () => {};
  },
};

function deal() {
  if (isMatch()) match = new Match(unmatchedBoard(SIZE));
  else [patches, entry] = [patchyBoard(SIZE), null];
  fitScene();
  refresh();
}

export function setUpRegions() {
  element("mode").addEventListener("change", refresh);
  element("deal").addEventListener("click", deal);
}
