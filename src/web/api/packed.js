/** @import { Size } from "../stage/layout.js" */

/** @typedef {{width: number, height: number, bits: number, data: string}} Packed */

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const mostArguments = 8192;
  let binary = "";
  for (let start = 0; start < bytes.length; start += mostArguments) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(start, start + mostArguments));
  }
  return btoa(binary);
}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/**
 * A grid as the API takes it, at one bit a cell if that will do.
 * @param {Size} size
 * @param {Uint8Array} cells
 * @returns {Packed}
 */
export function pack({ rows, cols }, cells) {
  if (cells.some((code) => code > 1)) return { width: cols, height: rows, bits: 8, data: toBase64(cells) };
  const stride = Math.ceil(cols / 8);
  const bytes = new Uint8Array(rows * stride);
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) bytes[row * stride + (col >> 3)] |= cells[row * cols + col] << (7 - (col & 7));
  }
  return { width: cols, height: rows, bits: 1, data: toBase64(bytes) };
}

/**
 * A byte for each cell, or the bytes as they are if a cell has more than one bit.
 * @param {Packed} grid
 */
export function unpack({ width, height, bits, data }) {
  const bytes = fromBase64(data);
  if (bits > 1) return bytes;
  const stride = Math.ceil(width / 8);
  const cells = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      cells[row * width + col] = (bytes[row * stride + (col >> 3)] >> (7 - (col & 7))) & 1;
    }
  }
  return cells;
}
