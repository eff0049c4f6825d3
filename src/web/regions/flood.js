import { addLink, eachVisibleCell, stroke } from "../stage/paint.js";
import { showStatus } from "../ui/notices.js";
import { loadTrack } from "../ui/player.js";
import { count } from "../ui/words.js";
import { TILES } from "./board.js";
import { drawBadge, drawTile } from "./draw.js";

/** @import { Turn } from "../api/latest.js" */
/** @import { Cell } from "../stage/camera.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Board } from "./board.js" */

/**
 * Plays a flood, and gives what draws it.
 * @param {Turn} turn
 * @param {Board} board
 * @param {{entry: Cell, search: string}} fields
 * @returns {Promise<(view: View) => void>}
 */
export async function playFlood({ ask }, board, fields) {
  /** @type {{cells: Cell[], parents: number[], waves?: number[]}} */
  const { cells, parents, waves } = await ask("flood", { ...fields, trace: true, grid: board.grid });
  const tile = board.at(fields.entry);
  const inWaves = waves ? `, in ${count(waves.length, "wave")}` : "";
  showStatus(`The flood covers ${count(cells.length, "tile")} (${TILES[tile].name})${inWaves}.`);

  let flooded = 0;
  /** @param {number} position */
  function seek(position) {
    flooded = position;
    return `Flooded: ${position} of ${count(cells.length, "tile")}`;
  }
  loadTrack({ length: cells.length, fastest: 60, seek }, "play");

  return (view) => {
    eachVisibleCell(view, (row, col) => drawTile(view, [row, col], board.at([row, col]), 0.5));
    const shown = cells.slice(0, flooded);
    const links = new Path2D();
    shown.forEach((cell, place) => {
      drawTile(view, cell, tile);
      if (place) addLink(links, cells[parents[place]], cell);
    });
    stroke(view, links, "ink", 0.07);
    shown.forEach((cell, place) => drawBadge(view, cell, place + 1, place === flooded - 1));
  };
}
