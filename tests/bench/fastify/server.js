// The service that a web developer would write instead: Fastify with PathFinding.js.
import Fastify from "fastify";
import PF from "pathfinding";

const finder = new PF[process.argv[2]]();
const app = Fastify({ bodyLimit: 512 * 1024 * 1024 });

app.post("/v1/paths", async ({ body: { grid, entry, exits } }) => {
  const paths = exits.map((exit) => {
    const points = finder.findPath(entry[1], entry[0], exit[1], exit[0], new PF.Grid(grid));
    return { exit, steps: points.length - 1, cells: points.map(([x, y]) => [y, x]) };
  });
  return { rows: grid.length, cols: grid[0].length, paths };
});

console.error(await app.listen({ host: "127.0.0.1", port: 0 }));
