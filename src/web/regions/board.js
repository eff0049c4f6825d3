/** @import { Cell, Size } from "../stage/layout.js" */
/** @import { Legend } from "../ui/notices.js" */

/** A tile's value is the initial of its colour. Its shape says the same without colour. */
export const TILES = [
  { letter: "r", name: "red circle", corners: 24 },
  { letter: "y", name: "yellow triangle", corners: 3 },
  { letter: "g", name: "green diamond", corners: 4 },
  { letter: "b", name: "blue cross", corners: 0 },
  { letter: "v", name: "violet pentagon", corners: 5 },
];

/** @type {Legend} */
export const TILE_LEGEND = TILES.map(({ letter, name }, tile) => [`tile-${tile}`, `${letter}: ${name}`]);

const randomTile = () => Math.floor(Math.random() * TILES.length);

/** Rows of indexes into TILES. */
export class Board {
  /**
   * @param {Size} size
   * @param {(tiles: number[][], row: number, col: number) => number} deal
   */
  constructor({ rows, cols }, deal) {
    this.rows = rows;
    this.cols = cols;
    /** @type {number[][]} */
    this.tiles = Array.from({ length: rows }, () => []);
    this.tiles.forEach((line, row) => {
      for (let col = 0; col < cols; col++) line.push(deal(this.tiles, row, col));
    });
  }

  /** The board as the API takes it. */
  get grid() {
    return this.tiles.map((line) => line.map((tile) => TILES[tile].letter).join(""));
  }

  /** Every pair of neighbours that differ. */
  get swaps() {
    /** @type {[Cell, Cell][]} */
    const pairs = [];
    this.tiles.forEach((line, row) => line.forEach((tile, col) => {
      if ((line[col + 1] ?? tile) !== tile) pairs.push([[row, col], [row, col + 1]]);
      if ((this.tiles[row + 1]?.[col] ?? tile) !== tile) pairs.push([[row, col], [row + 1, col]]);
    }));
    return pairs;
  }

  /** @param {Cell} cell */
  at([row, col]) {
    return this.tiles[row][col];
  }

  /**
   * @param {Cell} a
   * @param {Cell} b
   */
  swap(a, b) {
    [this.tiles[a[0]][a[1]], this.tiles[b[0]][b[1]]] = [this.at(b), this.at(a)];
  }

  /**
   * Removes tiles, lets the others fall and fills up from the top. Gives how far each tile fell.
   * @param {Cell[]} cells
   */
  clear(cells) {
    const falls = this.tiles.map((line) => line.map(() => 0));
    for (const [gap, col] of cells.toSorted((a, b) => a[0] - b[0])) {
      for (let row = gap; row > 0; row--) {
        this.tiles[row][col] = this.tiles[row - 1][col];
        falls[row][col] = falls[row - 1][col] + 1;
      }
      this.tiles[0][col] = randomTile();
      falls[0][col]++;
    }
    return falls;
  }
}

/**
 * Tiles that tend to copy a neighbour, for regions worth flooding.
 * @param {Size} size
 */
export const patchyBoard = (size) => new Board(size, (tiles, row, col) => {
  const neighbour = Math.random() < 0.5 ? tiles[row - 1]?.[col] : tiles[row][col - 1];
  return neighbour !== undefined && Math.random() < 0.84 ? neighbour : randomTile();
});

/**
 * Tiles with no three in a line.
 * @param {Size} size
 */
export const unmatchedBoard = (size) => new Board(size, (tiles, row, col) => {
  for (;;) {
    const tile = randomTile();
    const endsRow = tile === tiles[row][col - 1] && tile === tiles[row][col - 2];
    const endsColumn = tile === tiles[row - 1]?.[col] && tile === tiles[row - 2]?.[col];
    if (!endsRow && !endsColumn) return tile;
  }
});
