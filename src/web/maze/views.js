import { isTicked } from "../ui/dom.js";
import { heatMap } from "./heat.js";
import { allPaths, shortestPaths } from "./paths.js";
import { routeFormat } from "./route.js";
import { tracedSearch } from "./search.js";

/** @import { Answer } from "../stage/solver.js" */
/** @import { Maze } from "./maze.js" */

/**
 * One choice under "Show": what it asks the server, and how it shows the reply.
 * @typedef {object} Question
 * @property {string} hint
 * @property {(ask: (route: string, fields: object) => Promise<any>, maze: Maze) => Promise<Answer>} solve
 */

/** Past this, each path may be megabytes long and finding the cheapest few takes seconds. */
const MOST_RANKED_CELLS = 10_000;
/** A trace stops with the last path listed, and an open field has more border cells than the usual 100. */
const MOST_TRACED_EXITS = 1000;
/** In pixels: it finds the middle of the corridors in most pictures of mazes. */
const KEEP_AWAY = { distance: 12, cost: 4 };

/** @param {Maze} maze */
function journey(maze) {
  const { entry, exits, wrap } = maze;
  return { entry, exits: exits.length || wrap === "both" ? exits : "border", format: routeFormat(maze) };
}

/**
 * @param {string} search
 * @param {string} hint
 * @returns {Question}
 */
const traced = (search, hint) => ({
  hint,
  async solve(ask, maze) {
    const fields = { ...journey(maze), ...(!maze.exits.length && { max_paths: MOST_TRACED_EXITS }), search, trace: true };
    // A trace ends at the last exit. Only a search for none tells which cells were still waiting then.
    const whole = search !== "dfs" && maze.exits.length ? await ask("paths", { ...fields, exits: [] }) : null;
    const reply = await ask("paths", fields);
    return tracedSearch(reply, (whole ?? reply).trace, maze, search);
  },
});

/** @type {Record<string, Question>} */
export const VIEWS = {
  shortest: {
    hint: "The cheapest way to each exit. It goes around sand and water where that pays.",
    async solve(ask, maze) {
      const centred = maze.backdrop && isTicked("keep-away") ? { keep_away: KEEP_AWAY } : {};
      return shortestPaths(await ask("paths", { ...journey(maze), ...centred }), maze);
    },
  },
  bfs: traced("bfs", "Spreads in waves from the entry, so it finds the fewest steps."),
  dfs: traced("dfs", "Follows one corridor to its end, then backtracks to the last fork."),
  dfs_stack: traced("dfs_stack", "Pushes every open neighbour on a stack, then goes on from the newest."),
  all: {
    hint: "Every path that visits no cell twice. In a small maze, the cheapest come first.",
    async solve(ask, maze) {
      const limit = maze.cells.length <= MOST_RANKED_CELLS ? { order: "shortest" } : { max_paths: 10 };
      return allPaths(await ask("paths/all", { ...journey(maze), ...limit }), maze);
    },
  },
  distances: {
    hint: "The cost from each cell to its nearest exit. Up close, arrows point the way.",
    async solve(ask, maze) {
      const { entry, exits } = maze;
      return heatMap(await ask("distances", exits.length ? { exits, flow: true } : { entry }), maze);
    },
  },
};
