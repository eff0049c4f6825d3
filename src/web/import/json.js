import { count } from "../ui/words.js";
import { checkSize, tabulate } from "./table.js";
import { judgeValue, readRows, readText } from "./text.js";

/** @import { Layer } from "./table.js" */

/**
 * A Tiled layer, or the API's flat grid.
 * @typedef {object} TiledLayer
 * @property {string} [name]
 * @property {string} [type]
 * @property {number} width
 * @property {number} height
 * @property {string | number[]} [data]
 * @property {string} [compression]
 * @property {TiledLayer[]} [layers]
 */

/** The four highest bits of a tile say how it is flipped. */
const TILE_BITS = 0x0fff_ffff;

/**
 * @param {string} data
 * @param {string} [compression]
 */
async function decodeTiles(data, compression) {
  let stream = new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]).stream();
  if (compression === "zlib" || compression === "gzip") {
    stream = stream.pipeThrough(new DecompressionStream(compression === "zlib" ? "deflate" : "gzip"));
  } else if (compression) {
    throw new Error(`The layer is compressed with ${compression}. In Tiled, save it with zlib, gzip or none.`);
  }
  const bytes = await new Response(stream).arrayBuffer().catch(() => {
    throw new Error("The layer's compressed data is damaged.");
  });
  return new Uint32Array(bytes, 0, bytes.byteLength >> 2);
}

/** @param {TiledLayer} layer */
async function readLayer({ type, width, height, data, compression }) {
  if (!data) throw new Error("This map is infinite. In Tiled's map properties, untick Infinite and export it again.");
  const size = { rows: height, cols: width };
  checkSize(size);
  const tiles = typeof data === "string" ? await decodeTiles(data, compression) : data;
  if (tiles.length !== width * height) {
    throw new Error(`The layer has ${count(tiles.length, "tile")}, but its size is ${height} × ${width}.`);
  }
  if (type !== "tilelayer") return tabulate(size, (index) => String(tiles[index]), judgeValue);
  return tabulate(size, (index) => tiles[index] & TILE_BITS, (tile) => ({ isWall: tile !== 0, isClear: tile === 0 }));
}

/**
 * @param {TiledLayer} group
 * @returns {TiledLayer[]}
 */
const tileLayers = ({ layers = [] }) => layers.flatMap((layer) => (layer.type === "tilelayer" ? layer : tileLayers(layer)));

/**
 * Reads a Tiled map, a flat grid, rows of values or of text, or a request that holds one of those.
 * @param {any} json
 * @returns {Layer[]}
 */
export function readJson(json) {
  const grid = json.grid ?? json;
  if (typeof grid === "string") return [{ name: "", read: () => readText(grid) }];
  if (Array.isArray(grid) && grid.every((row) => typeof row === "string" || Array.isArray(row))) {
    return [{ name: "", read: () => readRows(grid.map((row) => Array.from(row, String))) }];
  }
  /** @type {TiledLayer[]} */
  const layers = grid.data ? [grid] : tileLayers(grid);
  if (!layers.length) throw new Error("This JSON holds neither rows of cells nor a Tiled tile layer.");
  return layers.map((layer) => ({ name: layer.name ?? "", read: () => readLayer(layer) }));
}
