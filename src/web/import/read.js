import { readPgm, readPicture } from "./image.js";
import { readJson } from "./json.js";
import { readText } from "./text.js";

/** @import { Layer } from "./table.js" */

/**
 * The grids in a file, whose content tells its format.
 * @param {Blob} file
 * @returns {Promise<Layer[]>}
 */
export async function readLayers(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = String.fromCharCode(...bytes.subarray(0, 256));
  if (/^P5\s/.test(start)) return [{ name: "", read: () => readPgm(bytes) }];
  if (start.startsWith("\x89PNG") || file.type.startsWith("image/")) return [{ name: "", read: () => readPicture(file) }];
  if (start.includes("\0")) throw new Error("This is neither text nor a picture.");
  const text = new TextDecoder().decode(bytes);
  if (/^\s*(\{\s*"|\[\s*["[])/.test(text)) return readJson(JSON.parse(text));
  return [{ name: "", read: () => readText(text) }];
}
