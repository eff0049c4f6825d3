import { count } from "../ui/words.js";
import { tabulate } from "./table.js";

/** @import { Table } from "./table.js" */

const OPEN = ["0", "false", ".", " ", "S", "E"];
const WALLS = ["1", "true", "#", "null"];

/**
 * The API's own defaults are clear. Of other values, -1 and nothing usually mean an empty tile.
 * @param {string} text
 */
export function judgeValue(text) {
  const isOpen = OPEN.includes(text);
  return { isWall: !isOpen && text !== "-1" && text !== "", isClear: isOpen || WALLS.includes(text) };
}

/** @param {string} letter */
const judgeMovingAi = (letter) => ({
  // Its S is swamp, and must not be taken for a start.
  text: letter === "S" ? "S (swamp)" : letter,
  isWall: !".GS".includes(letter),
  isClear: ".GS@OTW".includes(letter),
});

/** @param {unknown[][]} rows */
const firstUneven = (rows) => rows.findIndex((row) => row.length !== rows[0].length);

/**
 * @param {string[][]} rows
 * @param {typeof judgeValue} [judge]
 */
export function readRows(rows, judge = judgeValue) {
  const cols = rows[0]?.length ?? 0;
  const uneven = firstUneven(rows);
  if (uneven >= 0) {
    throw new Error(`Row ${uneven} has ${count(rows[uneven].length, "cell")}, but row 0 has ${cols}. ` +
      "All rows must be equally long.");
  }
  return tabulate({ rows: rows.length, cols }, (index) => rows[Math.floor(index / cols)][index % cols], judge);
}

/**
 * @param {string} line
 * @param {string} separator
 */
function fieldsOf(line, separator) {
  const fields = line.split(separator).map((field) => field.trim().replace(/^"(.*)"$/, "$1"));
  // Tiled and others end their rows with a comma.
  return fields.at(-1) === "" ? fields.slice(0, -1) : fields;
}

/**
 * Reads a Moving AI map, CSV, numbers with spaces between, or a character for each cell.
 * @param {string} text
 * @returns {Table}
 */
export function readText(text) {
  const lines = text.split(/\r\n?|\n/);
  while (lines.at(-1) === "") lines.pop();
  while (lines[0] === "") lines.shift();
  const [first = ""] = lines;
  /** @param {string[]} rows */
  const letters = (rows) => rows.map((row) => [...row]);

  if (first.startsWith("type ") && lines[3]?.trim() === "map") return readRows(letters(lines.slice(4)), judgeMovingAi);
  if (/^version \d/.test(first)) {
    throw new Error("This is a Moving AI scenario, a list of journeys. Load the .map file that it names.");
  }
  if (/^image: /m.test(text)) throw new Error("This describes a ROS map. Load the .pgm or .png image that it names.");
  if (/^<(\?xml|map )/.test(first)) throw new Error("This is XML. In Tiled, export the map as JSON and load that.");

  const separator = /[,;\t]/.exec(first)?.[0];
  if (separator) {
    const rows = lines.map((line) => fieldsOf(line, separator));
    const isDrawing = !/\d/.test(first) && firstUneven(rows) >= 0 && firstUneven(letters(lines)) < 0;
    if (!isDrawing) return readRows(rows);
  } else if (/\d +-?\d/.test(first)) {
    return readRows(lines.map((line) => line.trim().split(/ +/)));
  }
  return readRows(letters(lines));
}
