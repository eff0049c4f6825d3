import { create } from "../ui/dom.js";
import { channels, colour } from "../ui/theme.js";
import { extentOf } from "./layout.js";
import { addCell, eachVisibleCell } from "./paint.js";

/** @import { Size } from "./layout.js" */
/** @import { View } from "./stage.js" */

/** Below this many pixels a cell, hexes are too many to draw one by one, and look like squares anyway. */
const HEX_SCALE = 6;

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser cannot draw a picture of this size.");
  return context;
}

/**
 * An opaque pixel as ImageData holds it.
 * @param {number[]} rgb
 */
export const pixelOf = (rgb) => new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0];

/**
 * A palette of the theme's colours, in which null is transparent.
 * @param {(string | null)[]} names
 */
export const paletteOf = (names) => () => names.map((name) => (name ? pixelOf(channels(name)) : 0));

/**
 * Draws a picture that has a pixel for each cell.
 * @param {View} view
 * @param {HTMLCanvasElement | ImageBitmap} image
 * @param {number[]} [extent]
 */
export function drawImage({ context, scale }, image, [height, width] = [image.height, image.width]) {
  context.imageSmoothingEnabled = scale < 2;
  context.imageSmoothingQuality = scale < 1 ? "medium" : "low";
  context.drawImage(image, 0, 0, width, height);
}

/** A picture with one pixel a cell, so that a frame is one drawImage however large the grid is. */
export class Raster {
  #image;
  #context;
  #palette;
  /** The rows that changed since the last frame. */
  #firstStale = 0;
  #endStale = 0;
  #paintedOn = "";

  /**
   * @param {Size} size
   * @param {() => number[]} palette The pixel for each code, in the current theme.
   * @param {Uint8Array} [codes] One for each cell, row by row.
   */
  constructor({ rows, cols, hex }, palette, codes = new Uint8Array(rows * cols)) {
    this.size = { rows, cols, hex };
    this.codes = codes;
    this.#palette = palette;
    this.#image = new ImageData(cols, rows);
    this.#context = contextOf(create("canvas", { width: cols, height: rows }));
  }

  /**
   * @param {number} index
   * @param {number} code
   */
  set(index, code) {
    this.codes[index] = code;
    const row = Math.floor(index / this.#image.width);
    this.#firstStale = Math.min(this.#firstStale, row);
    this.#endStale = Math.max(this.#endStale, row + 1);
  }

  #update() {
    const { width, height, data } = this.#image;
    const isNewTheme = this.#paintedOn !== colour("floor");
    const [first, end] = isNewTheme ? [0, height] : [this.#firstStale, this.#endStale];
    if (first >= end) return;
    const palette = Uint32Array.from(this.#palette());
    const pixels = new Uint32Array(data.buffer);
    for (let index = first * width; index < end * width; index++) pixels[index] = palette[this.codes[index]];
    this.#context.putImageData(this.#image, 0, 0, 0, first, width, end - first);
    this.#paintedOn = colour("floor");
    this.#firstStale = height;
    this.#endStale = 0;
  }

  /** @param {View} view */
  #drawHexes(view) {
    const styles = this.#palette().map((pixel) => pixel && `rgb(${new Uint8Array(Uint32Array.of(pixel).buffer, 0, 3)})`);
    eachVisibleCell(view, (row, col) => {
      const style = styles[this.codes[row * this.size.cols + col]];
      if (!style) return;
      view.context.fillStyle = style;
      view.context.fill(addCell(new Path2D(), this.size, [row, col], 1));
    });
  }

  /** @param {View} view */
  draw(view) {
    if (this.size.hex && view.scale >= HEX_SCALE) return this.#drawHexes(view);
    this.#update();
    drawImage(view, this.#context.canvas, extentOf(this.size));
  }
}
