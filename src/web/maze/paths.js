import { count, number } from "../ui/words.js";
import { routePainter } from "./route.js";

/** @import { Cell } from "../stage/layout.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Answer } from "../stage/solver.js" */

/**
 * @typedef {{exit: Cell, steps: number, cost: number, waypoints?: Cell[], cells?: Cell[]}} Path
 * @typedef {{paths: Path[], exit_rule: string, truncated: boolean, unreachable?: object[]}} PathsReply
 */

/** @param {PathsReply} reply */
const noWayOut = ({ exit_rule: rule }) =>
  `No way out: no exit ${rule === "border" ? "is marked, and no gap in the border " : ""}can be reached from the entry.`;

/** @param {Path} path */
const measure = ({ steps, cost }) => count(steps, "step") + (cost === steps ? "" : `, cost ${number(cost)}`);

/**
 * @param {PathsReply} reply
 * @param {string} first What to call the first path.
 */
export function summarise(reply, first) {
  const { paths, truncated, unreachable = [] } = reply;
  if (!paths.length) return noWayOut(reply);
  const cutOff = unreachable.length ? `, ${unreachable.length} cut off` : "";
  const reached = `${truncated ? "More than " : ""}${count(paths.length, "exit")} reached${cutOff}`;
  return `${reached}. ${first}: ${measure(paths[0])}.`;
}

/**
 * @param {PathsReply} reply
 * @param {Maze} maze
 * @returns {Answer}
 */
export function shortestPaths(reply, maze) {
  /** @type {Answer["legend"]} */
  const legend = [["route", "Cheapest path"], ["other", "To other exits"]];
  return {
    status: summarise(reply, "Shortest path"),
    legend: legend.slice(0, reply.paths.length),
    draw: routePainter(maze, reply.paths),
  };
}

/**
 * @param {PathsReply} reply
 * @param {Maze} maze
 * @returns {Answer}
 */
export function allPaths(reply, maze) {
  const { paths, truncated } = reply;
  let paint = routePainter(maze, []);
  if (!paths.length) {
    const status = truncated ? "The server's limit came before the first path." : noWayOut(reply);
    return { status, legend: [], draw: paint };
  }
  const found = count(paths.length, "path");
  return {
    status: truncated ? `The first ${found}. There are more.` : `${found} in all.`,
    legend: [["route", "Path"]],
    draw: (view) => paint(view),
    track: {
      length: paths.length,
      fastest: 20,
      buttons: ["Previous path", "Next path"],
      seek(position) {
        const path = paths[position - 1];
        paint = routePainter(maze, [path]);
        return `Path ${position} of ${paths.length}: ${measure(path)}`;
      },
    },
  };
}
