import { addLink, eachVisibleCell, fill, stroke } from "../stage/paint.js";
import { count } from "../ui/words.js";
import { TILE_LEGEND } from "./board.js";
import { drawBadge, drawEmblem, tileShape } from "./draw.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Answer } from "../stage/solver.js" */
/** @import { View } from "../stage/stage.js" */
/** @import { Board } from "./board.js" */

/**
 * Asks for all regions, and draws each as one piece with its size.
 * @param {Turn} turn
 * @param {Board} board
 * @param {{neighbors?: number}} fields
 * @returns {Promise<Answer>}
 */
export async function showRegions({ ask }, board, fields) {
  /** @type {{regions: {first: Cell, size: number}[], labels: number[][]}} */
  const { regions, labels } = await ask("regions", { ...fields, format: "none", labels: true, grid: board.grid });
  const largest = Math.max(...regions.map(({ size }) => size));

  /** @type {(view: View, row: number, col: number) => void} */
  function drawJoined(view, row, col) {
    /** @type {(down: number, right: number) => boolean} */
    const joins = (down, right) => labels[row + down]?.[col + right] === labels[row][col];
    const paint = `tile-${board.at([row, col])}`;
    const piece = tileShape([row, col]);
    if (joins(0, 1)) piece.rect(col + 0.5, row + 0.06, 1, 0.88);
    if (joins(1, 0)) piece.rect(col + 0.06, row + 0.5, 0.88, 1);
    if (joins(0, 1) && joins(1, 0) && joins(1, 1)) piece.rect(col + 0.5, row + 0.5, 1, 1);
    fill(view, piece, paint);
    for (const side of fields.neighbors === 8 ? [-1, 1] : []) {
      if (joins(1, side)) stroke(view, addLink(new Path2D(), [row, col], [row + 1, col + side]), paint, 0.16);
    }
  }

  /** @param {View} view */
  function draw(view) {
    eachVisibleCell(view, (row, col) => drawJoined(view, row, col));
    eachVisibleCell(view, (row, col) => drawEmblem(view, [row, col], board.at([row, col])));
    for (const { first, size } of regions) if (size > 1) drawBadge(view, first, size);
  }

  const status = `${count(regions.length, "region")}. The largest has ${count(largest, "tile")}.`;
  return { status, legend: TILE_LEGEND, draw };
}
