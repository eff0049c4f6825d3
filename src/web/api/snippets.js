/** @import { Exchange } from "./client.js" */

const LINE_WIDTH = 72;
/** Linux refuses an argument of more than 128 KiB. */
const LONGEST_ARGUMENT = 100_000;

/**
 * JSON for reading: what is short stays on one line, and lists of numbers and cells fill theirs.
 * @param {unknown} value
 * @param {string} [indent]
 * @returns {string}
 */
export function layOut(value, indent = "") {
  const flat = JSON.stringify(value);
  if (typeof value !== "object" || !value || indent.length + flat.length <= LINE_WIDTH - 12) return flat;
  const inner = `${indent}  `;
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${layOut(item, inner)}`);
    return `{\n${inner}${fields.join(`,\n${inner}`)}\n${indent}}`;
  }
  const isRowsOfText = typeof value[0] === "string";
  /** @type {string[]} */
  const lines = [];
  for (const item of value.map((each) => layOut(each, inner))) {
    const joined = `${lines.at(-1)}, ${item}`;
    if (lines.length && !isRowsOfText && inner.length + joined.length < LINE_WIDTH) lines[lines.length - 1] = joined;
    else lines.push(item);
  }
  return `[\n${inner}${lines.join(`,\n${inner}`)}\n${indent}]`;
}

/** @param {string} text */
const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {Exchange} exchange */
export function asCurl({ url, body, needsKey }) {
  const json = layOut(body);
  const key = needsKey ? ` -H "Authorization: Bearer $MAZED_API_KEY"` : "";
  const data = json.length > LONGEST_ARGUMENT ? `--data-binary @- <<'JSON'\n${json}\nJSON` : `-d ${shellQuoted(json)}`;
  return `curl ${shellQuoted(url)}${key} ${data}`;
}

/** @param {Exchange} exchange */
export function asFetch({ url, body, needsKey }) {
  const key = needsKey ? `, Authorization: "Bearer YOUR_API_KEY"` : "";
  return `const response = await fetch(${JSON.stringify(url)}, {
  method: "POST",
  headers: { "Content-Type": "application/json"${key} },
  body: JSON.stringify(${layOut(body, "  ")}),
});
const reply = await response.json();
if (!response.ok) throw new Error(reply.detail);
console.log(reply);`;
}
