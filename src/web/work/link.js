import { fromBase64, toBase64 } from "../api/packed.js";

/** Firefox opens no address of more than 1 MiB. */
const LONGEST_LINK = 1_000_000;
const PREFIX = "#work=";

/**
 * @param {BlobPart} content
 * @param {GenericTransformStream} stream
 */
const piped = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));

/**
 * The work goes in the fragment, which a browser never sends to the server.
 * @param {object} work
 */
export async function linkTo(work) {
  const bytes = new Uint8Array(await piped(JSON.stringify(work), new CompressionStream("deflate")).arrayBuffer());
  const text = toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (text.length > LONGEST_LINK) throw new Error("This maze is too large for a link. Save it as a file instead.");
  return new URL(PREFIX + text, location.href).href;
}

export const isLink = () => location.hash.startsWith(PREFIX);

/** Takes the work out of the address, so that a reload does not undo later edits. */
export async function takeLinkedWork() {
  const text = location.hash.slice(PREFIX.length);
  history.replaceState(null, "", location.pathname + location.search);
  return piped(fromBase64(text.replaceAll("-", "+").replaceAll("_", "/")), new DecompressionStream("deflate")).json();
}
