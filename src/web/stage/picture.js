import { fromBase64, toBase64 } from "../api/packed.js";
import { create } from "../ui/dom.js";
import { contextOf, drawImage } from "./raster.js";

/** @import { View } from "./stage.js" */

/** A picture file, shown as itself with a pixel for each cell. */
export class Picture {
  /**
   * @param {string} url The file as a `data:` URL, which is how the API takes it.
   * @param {ImageBitmap} bitmap
   */
  constructor(url, bitmap) {
    this.url = url;
    this.bitmap = bitmap;
    this.rows = bitmap.height;
    this.cols = bitmap.width;
  }

  /**
   * Fails if the browser cannot show the file.
   * @param {string} url
   */
  static async open(url) {
    return new Picture(url, await createImageBitmap(new Blob([fromBase64(url.slice(url.indexOf(",") + 1))])));
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {(context: CanvasRenderingContext2D) => void} paint
   */
  static painted(width, height, paint) {
    const canvas = create("canvas", { width, height });
    paint(contextOf(canvas));
    return Picture.open(canvas.toDataURL());
  }

  /**
   * On white, since the server takes what is transparent for paper.
   * @param {View} view
   */
  draw(view) {
    view.context.fillStyle = "white";
    view.context.fillRect(0, 0, this.cols, this.rows);
    drawImage(view, this.bitmap);
  }
}

/** @param {Blob} file */
export const dataUrlOf = async (file) =>
  `data:application/octet-stream;base64,${toBase64(new Uint8Array(await file.arrayBuffer()))}`;
