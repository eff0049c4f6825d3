import { runLatest } from "../api/latest.js";
import { isSameCell } from "../stage/camera.js";
import { addLink, eachVisibleCell, stroke } from "../stage/paint.js";
import { redraw } from "../stage/stage.js";
import { prefersStillness } from "../ui/dom.js";
import { showStatus } from "../ui/notices.js";
import { count } from "../ui/words.js";
import { drawTile, tileShape } from "./draw.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Cell } from "../stage/camera.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Board } from "./board.js" */

/** @typedef {{first: Cell, direction: "R" | "D", length: number}} Line */

const SLIDE_TIME = 240;
const LINE_TIME = 550;

/** @type {(a: Cell, b: Cell) => boolean} */
const areNeighbours = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;

/** A game of match-3 in which the server finds the lines. */
export class Match {
  /** @type {Cell | null} */
  #selected = null;
  /** @type {Line[]} */
  #lines = [];
  /** @type {{started: number, origin: (cell: Cell) => Cell} | null} Tiles on their way to their cells. */
  #slide = null;
  #isBusy = false;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /**
   * @param {Turn} turn
   * @param {(cell: Cell) => Cell} origin Where each tile comes from.
   */
  async #slideIn(turn, origin) {
    this.#slide = prefersStillness() ? null : { started: performance.now(), origin };
    redraw();
    await turn.wait(SLIDE_TIME);
  }

  /**
   * Clears lines, and those that the falling tiles make, until none is left. Gives whether there were any.
   * @param {Turn} turn
   */
  async settle(turn) {
    let [lines, tiles] = [0, 0];
    for (;;) {
      /** @type {{regions: {cells: Cell[], lines: Line[]}[]}} */
      const { regions } = await turn.ask("regions", { min_line: 3, grid: this.board.grid });
      if (!regions.length) return lines > 0;
      const cells = regions.flatMap((region) => region.cells);
      this.#lines = regions.flatMap((region) => region.lines);
      lines += this.#lines.length;
      tiles += cells.length;
      showStatus(`${count(lines, "line")} cleared, ${count(tiles, "tile")} in all.`);
      redraw();
      await turn.wait(LINE_TIME).finally(() => (this.#lines = []));
      const falls = this.board.clear(cells);
      await this.#slideIn(turn, ([row, col]) => [row - falls[row][col], col]);
    }
  }

  /**
   * @param {Turn} turn
   * @param {Cell} a
   * @param {Cell} b
   */
  async #trySwap(turn, a, b) {
    const swap = () => {
      this.board.swap(a, b);
      return this.#slideIn(turn, (cell) => (isSameCell(cell, a) ? b : isSameCell(cell, b) ? a : cell));
    };
    await swap();
    if (await this.settle(turn)) return;
    await swap();
    showStatus("No line of three, so the tiles go back.");
  }

  /**
   * Selects a tile, or swaps it with the selected one beside it.
   * @param {Cell} cell
   */
  pick(cell) {
    if (this.#isBusy) return;
    const other = this.#selected;
    const swaps = other && areNeighbours(other, cell);
    this.#selected = swaps ? null : cell;
    redraw();
    if (!swaps) return;
    runLatest((turn) => {
      this.#isBusy = true;
      return this.#trySwap(turn, other, cell).finally(() => (this.#isBusy = false));
    });
  }

  /** @param {Cell} cell */
  dragTo(cell) {
    if (this.#selected && areNeighbours(this.#selected, cell)) this.pick(cell);
  }

  /** @param {View} view */
  draw(view) {
    const remaining = this.#slide ? Math.max(0, 1 - (performance.now() - this.#slide.started) / SLIDE_TIME) ** 2 : 0;
    eachVisibleCell(view, (row, col) => {
      const [fromRow, fromCol] = this.#slide?.origin([row, col]) ?? [row, col];
      drawTile(view, [row + (fromRow - row) * remaining, col + (fromCol - col) * remaining], this.board.at([row, col]));
    });
    if (remaining) redraw();
    if (this.#selected) stroke(view, tileShape(this.#selected), "ink", 0.07);
    for (const { first: [row, col], direction, length } of this.#lines) {
      const line = addLink(new Path2D(), [row, col], direction === "R" ? [row, col + length - 1] : [row + length - 1, col]);
      stroke(view, line, "on-bright", 0.48);
      stroke(view, line, "on-deep", 0.4);
    }
  }
}
