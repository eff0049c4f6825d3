import { isSameCell } from "../stage/layout.js";
import { addLink, eachVisibleCell, stroke } from "../stage/paint.js";
import { redraw, revealStage } from "../stage/stage.js";
import { prefersStillness } from "../ui/dom.js";
import { showStatus } from "../ui/notices.js";
import { count } from "../ui/words.js";
import { TILES, TILE_LEGEND } from "./board.js";
import { drawTile, tileShape } from "./draw.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Solver } from "../stage/solver.js" */
/** @import { Gesture, View } from "../stage/stage.js" */
/** @import { Board } from "./board.js" */

/** @typedef {{first: Cell, direction: "R" | "D", length: number}} Line */

const SLIDE_TIME = 240;
const LINE_TIME = 550;
const SHORTEST_LINE = 3;
const NO_MOVE = "No move is left. Deal a new board.";

/** @type {(a: Cell, b: Cell) => boolean} */
const areNeighbours = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) === 1;

/** @param {string} status */
const saying = (status) => ({ status, legend: TILE_LEGEND });

/** A game of match-3 in which the server finds the lines. */
export class Match {
  /** @type {Cell | null} */
  #selected = null;
  /** @type {Cell[]} */
  #hinted = [];
  /** @type {Line[]} */
  #lines = [];
  /** @type {{started: number, origin: (cell: Cell) => Cell} | null} Tiles on their way to their cells. */
  #slide = null;
  #solver;

  /**
   * @param {Board} board
   * @param {Solver} solver
   */
  constructor(board, solver) {
    this.board = board;
    this.#solver = solver;
  }

  /** @param {(cell: Cell) => Cell} origin Where each tile comes from. */
  #slideIn(origin) {
    this.#slide = prefersStillness() ? null : { started: performance.now(), origin };
    redraw();
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  #swap(a, b) {
    this.board.swap(a, b);
    this.#slideIn((cell) => (isSameCell(cell, a) ? b : isSameCell(cell, b) ? a : cell));
  }

  /**
   * @param {Turn} turn
   * @param {boolean} isFirst A later look that finds nothing would hide the call that found a line.
   * @returns {Promise<{cells: Cell[], lines: Line[]}[]>}
   */
  async #findMatches({ ask }, isFirst) {
    const body = { min_line: SHORTEST_LINE, grid: this.board.grid };
    return (await ask("regions", body, (reply) => isFirst || reply.count > 0)).regions;
  }

  /**
   * The swaps that make a line. One batch tries them all.
   * @param {Turn} turn
   * @param {boolean} isShown
   */
  async #findMoves({ ask }, isShown) {
    const { swaps, grid } = this.board;
    /** @type {(cell: Cell, from: Cell) => unknown[]} */
    const take = (cell, from) => [...cell, TILES[this.board.at(from)].letter];
    const queries = swaps.map(([a, b]) =>
      ({ op: "regions", min_line: SHORTEST_LINE, max_regions: 0, set: [take(a, b), take(b, a)] }));
    const { results } = await ask("batch", { grid, queries }, () => isShown);
    return swaps.filter((_, index) => results[index].count > 0);
  }

  /**
   * Clears matches, and those that the falling tiles make, until none is left.
   * @param {Turn} turn
   * @param {{cells: Cell[], lines: Line[]}[]} first
   */
  async #settle(turn, first) {
    let status = "Swap two neighbouring tiles to make a line of three.";
    let [lines, tiles] = [0, 0];
    for (let matches = first; matches.length; matches = await this.#findMatches(turn, false)) {
      const cells = matches.flatMap((match) => match.cells);
      this.#lines = matches.flatMap((match) => match.lines);
      lines += this.#lines.length;
      tiles += cells.length;
      status = `${count(lines, "line")} cleared, ${count(tiles, "tile")} in all.`;
      showStatus(status);
      redraw();
      await turn.wait(LINE_TIME).finally(() => (this.#lines = []));
      const falls = this.board.clear(cells);
      this.#slideIn(([row, col]) => [row - falls[row][col], col]);
      await turn.wait(SLIDE_TIME);
    }
    const hasMove = (await this.#findMoves(turn, false)).length > 0;
    return saying(hasMove ? status : NO_MOVE);
  }

  /** @param {Turn} turn */
  async start(turn) {
    this.deselect();
    return this.#settle(turn, await this.#findMatches(turn, true));
  }

  /**
   * The swap stands only if the server says that it makes a line.
   * @param {Cell} a
   * @param {Cell} b
   */
  #trySwap(a, b) {
    this.deselect();
    this.#solver.replace(async (turn) => {
      /** @type {{cells: Cell[], lines: Line[]}[]} */
      let matches = [];
      this.#swap(a, b);
      try {
        await turn.wait(SLIDE_TIME);
        matches = await this.#findMatches(turn, true);
      } finally {
        if (!matches.length) this.#swap(a, b);
      }
      return matches.length ? this.#settle(turn, matches) : saying("No line of three, so the tiles go back.");
    });
  }

  giveHint() {
    if (this.#solver.isBusy) return;
    revealStage();
    this.#solver.replace(async (turn) => {
      const moves = await this.#findMoves(turn, true);
      this.#hinted = moves[0] ?? [];
      const [a, b] = this.#hinted.map((cell) => `[${cell.join(", ")}]`);
      return saying(moves.length ? `${count(moves.length, "move")} to choose from. Try swapping ${a} and ${b}.` : NO_MOVE);
    });
  }

  deselect() {
    this.#selected = null;
    this.#hinted = [];
    redraw();
  }

  /**
   * Nothing happens before the tile is dragged or let go, since only then is it clear which pair is meant.
   * @param {Cell} cell
   * @returns {Gesture}
   */
  press(cell) {
    let isOver = this.#solver.isBusy;
    return {
      move: ({ cell: next }) => {
        if (isOver || !areNeighbours(cell, next)) return;
        isOver = true;
        this.#trySwap(cell, next);
      },
      end: () => isOver || this.#pick(cell),
    };
  }

  /** @param {Cell} cell */
  #pick(cell) {
    const other = this.#selected;
    if (other && areNeighbours(other, cell)) this.#trySwap(other, cell);
    else this.#selected = other && isSameCell(other, cell) ? null : cell;
    redraw();
  }

  /** @param {View} view */
  draw(view) {
    const remaining = this.#slide ? Math.max(0, 1 - (performance.now() - this.#slide.started) / SLIDE_TIME) ** 2 : 0;
    eachVisibleCell(view, (row, col) => {
      const [fromRow, fromCol] = this.#slide?.origin([row, col]) ?? [row, col];
      drawTile(view, [row + (fromRow - row) * remaining, col + (fromCol - col) * remaining], this.board.at([row, col]));
    });
    if (remaining) redraw();
    for (const cell of this.#hinted) stroke(view, tileShape(cell), "ink", 0.07, [0.1, 0.14]);
    if (this.#selected) stroke(view, tileShape(this.#selected), "ink", 0.07);
    for (const { first: [row, col], direction, length } of this.#lines) {
      const line = addLink(new Path2D(), [row, col], direction === "R" ? [row, col + length - 1] : [row + length - 1, col]);
      stroke(view, line, "on-bright", 0.48);
      stroke(view, line, "on-deep", 0.4);
    }
  }
}
