import { contextOf } from "../stage/raster.js";
import { create } from "../ui/dom.js";
import { checkSize, tabulate } from "./table.js";

/** @import { Size } from "../stage/camera.js" */

/** A picture with more shades than this is offered as bands of brightness. */
const MOST_SHADES = 16;
const BAND = 32;
/** In a ROS map, this grey is ground that the robot has not seen, which is not free. */
const ROS_UNKNOWN = 205;

/**
 * @param {Size} size
 * @param {Uint8Array} greys
 */
function readGreys(size, greys) {
  const isPresent = new Uint8Array(256);
  for (const grey of greys) isPresent[grey] = 1;
  if (isPresent.filter(Boolean).length > MOST_SHADES) {
    return tabulate(size, (index) => greys[index] - (greys[index] % BAND), (low) => (
      { text: `grey ${low} to ${low + BAND - 1}`, isWall: low < 128, isClear: false }));
  }
  return tabulate(size, (index) => greys[index], (grey) => {
    const name = { 0: "black", 255: "white" }[grey];
    return { text: `${name ?? "grey"} ${grey}`, isWall: grey < 128 || grey === ROS_UNKNOWN, isClear: Boolean(name) };
  });
}

/**
 * Reads a pixel for each cell, by its brightness on white paper.
 * @param {Blob} file
 */
export async function readPicture(file) {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" }).catch(() => {
    throw new Error("The picture is damaged, or of a kind that this browser cannot open.");
  });
  const { width, height } = bitmap;
  checkSize({ rows: height, cols: width });
  const context = contextOf(create("canvas", { width, height }));
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const greys = new Uint8Array(width * height).map((_, index) =>
    Math.round(0.299 * data[4 * index] + 0.587 * data[4 * index + 1] + 0.114 * data[4 * index + 2]));
  return readGreys({ rows: height, cols: width }, greys);
}

/**
 * Reads a binary PGM, the form in which ROS saves its maps.
 * @param {Uint8Array} bytes
 */
export function readPgm(bytes) {
  const start = String.fromCharCode(...bytes.subarray(0, 1024));
  const header = /^P5(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)\s/.exec(start);
  const [cols, rows, white] = header?.slice(1).map(Number) ?? [];
  if (!header || white > 255) throw new Error("Only a PGM with 8 bits a pixel can be read.");
  const pixels = bytes.subarray(header[0].length, header[0].length + rows * cols);
  if (pixels.length < rows * cols) throw new Error("The PGM ends before its last pixel.");
  return readGreys({ rows, cols }, pixels.map((grey) => Math.round((grey * 255) / white)));
}
