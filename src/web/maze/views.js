import { heatMap } from "./heat.js";
import { allPaths, shortestPaths } from "./paths.js";
import { tracedSearch } from "./search.js";

/** @import { Cell } from "../stage/camera.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Legend } from "../ui/notices.js" */
/** @import { Track } from "../ui/player.js" */
/** @import { Maze } from "./maze.js" */

/**
 * A reply, made ready to show.
 * @typedef {object} Answer
 * @property {string} status
 * @property {Legend} legend
 * @property {(view: View) => void} draw
 * @property {(cell: Cell) => string} [describe]
 * @property {Track} [track]
 */

/**
 * One choice under "Show": what it asks the server, and how it shows the reply.
 * @typedef {object} Question
 * @property {string} hint
 * @property {string} route
 * @property {(maze: Maze) => object} fields
 * @property {(reply: any, maze: Maze) => Answer} present
 * @property {boolean} [plays] Whether its track starts by itself.
 */

/** Past this, each path may be megabytes long and finding the cheapest few takes seconds. */
const MOST_RANKED_CELLS = 10_000;

/** @param {Maze} maze */
const exitsOf = ({ exits }) => (exits.length ? structuredClone(exits) : "border");

/** @param {Maze} maze */
const journey = (maze) => ({ entry: structuredClone(maze.entry), exits: exitsOf(maze), format: "waypoints" });

/**
 * @param {string} search
 * @param {string} hint
 * @returns {Question}
 */
const traced = (search, hint) => ({
  hint,
  route: "paths",
  fields: (maze) => ({ ...journey(maze), search, trace: true }),
  present: (reply, maze) => tracedSearch(reply, maze, search),
  plays: true,
});

/** @type {Record<string, Question>} */
export const VIEWS = {
  shortest: {
    hint: "The cheapest way to each exit. It goes around sand and water where that pays.",
    route: "paths",
    fields: journey,
    present: shortestPaths,
  },
  bfs: traced("bfs", "Spreads in waves from the entry, so it finds the fewest steps."),
  dfs: traced("dfs", "Follows one corridor to its end, then backtracks to the last fork."),
  dfs_stack: traced("dfs_stack", "Pushes every open neighbour on a stack, then goes on from the newest."),
  all: {
    hint: "Every path that visits no cell twice. In a small maze, the cheapest come first.",
    route: "paths/all",
    fields: (maze) => ({
      ...journey(maze),
      ...(maze.cells.length <= MOST_RANKED_CELLS ? { order: "shortest" } : { max_paths: 10 }),
    }),
    present: allPaths,
  },
  distances: {
    hint: "The cost from each cell to its nearest exit. Up close, arrows point the way.",
    route: "distances",
    fields: (maze) => ({ exits: exitsOf(maze), flow: true }),
    present: heatMap,
  },
};
