import { addLink, eachVisibleCell, stroke } from "../stage/paint.js";
import { count } from "../ui/words.js";
import { TILES, TILE_LEGEND } from "./board.js";
import { drawBadge, drawTile } from "./draw.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Answer } from "../stage/solver.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Board } from "./board.js" */

/**
 * @param {Turn} turn
 * @param {Board} board
 * @param {{entry: Cell, search: string}} fields
 * @returns {Promise<Answer>}
 */
export async function playFlood({ ask }, board, fields) {
  /** @type {{cells: Cell[], parents: number[], waves?: number[]}} */
  const { cells, parents, waves } = await ask("flood", { ...fields, trace: true, grid: board.grid });
  const tile = board.at(fields.entry);
  const inWaves = waves ? `, in ${count(waves.length, "wave")}` : "";

  let flooded = 0;
  /** @param {number} position */
  function seek(position) {
    flooded = position;
    return `Flooded: ${position} of ${count(cells.length, "tile")}`;
  }

  /** @param {View} view */
  function draw(view) {
    eachVisibleCell(view, (row, col) => drawTile(view, [row, col], board.at([row, col]), true));
    const shown = cells.slice(0, flooded);
    const links = new Path2D();
    shown.forEach((cell, place) => {
      drawTile(view, cell, tile);
      if (place) addLink(links, cells[parents[place]], cell);
    });
    stroke(view, links, "ink", 0.07);
    shown.forEach((cell, place) => drawBadge(view, cell, place + 1, place === flooded - 1));
  }

  const status = `The flood covers ${count(cells.length, "tile")} (${TILES[tile].name})${inWaves}.`;
  return { status, legend: TILE_LEGEND, draw, track: { length: cells.length, fastest: 60, plays: true, seek } };
}
