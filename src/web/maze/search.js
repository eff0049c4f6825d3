import { placeOf } from "../stage/layout.js";
import { DETAIL_SCALE, addDisc, eachVisibleCell, fill, stroke } from "../stage/paint.js";
import { Raster, paletteOf } from "../stage/raster.js";
import { count, number } from "../ui/words.js";
import { summarise } from "./paths.js";
import { drawLine, routePainter } from "./route.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Maze } from "./maze.js" */
/** @import { PathsReply } from "./paths.js" */
/** @import { Answer } from "../stage/solver.js" */

/** @typedef {{cells: Cell[], parents: number[]}} Trace */

const [UNSEEN, VISITED, ABANDONED] = [0, 1, 2];
/** Only this much of the way back to the entry is drawn as a line; the tint shows the rest. */
const LONGEST_BRANCH = 3000;

/**
 * The moves of a depth-first search: n steps onto the trace's nth cell, and ~n backs out of it.
 * @param {number[]} parents
 */
function movesWithBacktracking(parents) {
  const moves = [0];
  for (let next = 1; next < parents.length; next++) {
    for (let here = next - 1; here > parents[next]; here = parents[here]) moves.push(~here);
    moves.push(next);
  }
  return moves;
}

/** A trace, wound to some move. */
class Replay {
  played = 0;
  visited = 0;

  /**
   * @param {Trace} trace
   * @param {Trace} whole The same search, gone on for as long as it can.
   * @param {Maze} maze
   * @param {string} search
   */
  constructor({ cells, parents }, whole, maze, search) {
    this.cells = cells;
    this.parents = parents;
    this.maze = maze;
    this.allParents = whole.parents;
    this.marksAhead = search !== "dfs";
    this.moves = search === "bfs" ? [...parents.keys()] : movesWithBacktracking(parents);
    this.raster = new Raster(maze, paletteOf([null, "visited", "abandoned"]));
    /** Each cell's place in the whole search, or -1. */
    this.order = new Int32Array(maze.cells.length).fill(-1);
    whole.cells.forEach((cell, place) => (this.order[maze.indexOf(cell)] = place));
  }

  /** @param {number} position */
  seek(position) {
    while (this.played !== position) {
      const isForward = this.played < position;
      const move = this.moves[isForward ? this.played++ : --this.played];
      const [before, after] = move >= 0 ? [UNSEEN, VISITED] : [VISITED, ABANDONED];
      this.raster.set(this.maze.indexOf(this.cells[move >= 0 ? move : ~move]), isForward ? after : before);
      if (move >= 0) this.visited += isForward ? 1 : -1;
    }
    const action = this.moves[position - 1] < 0 ? "Backtracking" : "Visiting";
    const tally = `${number(this.visited)} of ${count(this.cells.length, "cell")}`;
    return `${position === this.moves.length ? "Done" : action}: ${tally}`;
  }

  /**
   * Dots on abandoned cells, and rings on those that wait in the queue or on the stack.
   * @param {View} view
   */
  drawMarks(view) {
    const [abandoned, waiting] = [new Path2D(), new Path2D()];
    eachVisibleCell(view, (row, col) => {
      const index = this.maze.indexOf([row, col]);
      const place = this.order[index];
      if (this.raster.codes[index] === ABANDONED) addDisc(abandoned, placeOf(this.maze, [row, col]), 0.07);
      const isWaiting = this.marksAhead && place >= this.visited && this.allParents[place] < this.visited;
      if (isWaiting) addDisc(waiting, placeOf(this.maze, [row, col]), 0.22);
    });
    fill(view, abandoned, "exit");
    stroke(view, waiting, "accent", 0.08);
  }

  /** @param {View} view */
  drawBranch(view) {
    const move = this.moves[this.played - 1];
    const branch = [];
    let place = move >= 0 ? move : this.parents[~move];
    for (; place >= 0 && branch.length < LONGEST_BRANCH; place = this.parents[place]) branch.push(this.cells[place]);
    drawLine(view, this.maze, branch);
    const radius = Math.max(this.maze.isThin ? 0.25 : 0.4, 5 / view.scale);
    fill(view, addDisc(new Path2D(), placeOf(this.maze, branch[0]), radius), "accent");
  }
}

/**
 * @param {PathsReply & {trace: Trace}} reply
 * @param {Trace} whole
 * @param {Maze} maze
 * @param {string} search
 * @returns {Answer}
 */
export function tracedSearch(reply, whole, maze, search) {
  const replay = new Replay(reply.trace, whole, maze, search);
  const { length } = replay.moves;
  const drawRoutes = routePainter(maze, reply.paths);
  /** @type {Answer["legend"]} */
  const legend = [["visited", "Visited"]];
  if (search !== "bfs") legend.push(["abandoned", "Backed out of"]);
  if (search !== "dfs") legend.push(["waiting", search === "bfs" ? "In the queue" : "On the stack"]);
  return {
    status: `${count(replay.cells.length, "cell")} visited. ${summarise(reply, "First path")}`,
    legend,
    track: { length, fastest: Math.max(800, length), plays: true, seek: (position) => replay.seek(position) },
    draw(view) {
      replay.raster.draw(view);
      if (view.scale >= DETAIL_SCALE) replay.drawMarks(view);
      if (replay.played < length) replay.drawBranch(view);
      else drawRoutes(view);
    },
  };
}
