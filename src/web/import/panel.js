import { FLOOR, Maze, WALL } from "../maze/maze.js";
import { mazeScene, showMaze } from "../maze/scene.js";
import { currentScene } from "../stage/stage.js";
import { control, create, element } from "../ui/dom.js";
import { showProblem } from "../ui/notices.js";
import { count, number } from "../ui/words.js";
import { readLayers } from "./read.js";

/** @import { Cell } from "../stage/camera.js" */
/** @import { Layer, Table } from "./table.js" */

/** The rarer values share one checkbox. */
const MOST_LISTED = 200;
const MOST_EXITS = 100;

const layerMenu = control("layer", HTMLSelectElement);
const fileInput = control("file", HTMLInputElement);
const pasted = control("pasted", HTMLTextAreaElement);

/** @type {{name: string, layers: Layer[], table: Table} | null} */
let loaded = null;
let newestLoad = 0;

/**
 * On a phone, the picture and the panel do not fit on one screen.
 * @param {string} id
 */
const reveal = (id) => element(id).scrollIntoView({ block: "nearest" });

/**
 * The open cells that hold a value.
 * @param {Maze} maze
 * @param {Table} table
 * @param {string} marker
 */
function cellsMarked(maze, { values, codes }, marker) {
  const code = values.findIndex(({ text, isWall }) => text === marker && !isWall);
  /** @type {Cell[]} */
  const cells = [];
  for (let index = 0; code >= 0 && index < codes.length && cells.length < MOST_EXITS; index++) {
    if (codes[index] === code) cells.push(maze.cellOf(index));
  }
  return cells;
}

function showTable() {
  if (!loaded) return;
  const { name, table } = loaded;
  const ground = table.values.map(({ isWall }) => (isWall ? WALL : FLOOR));
  const maze = new Maze(table, new Uint8Array(table.codes.length).map((_, index) => ground[table.codes[index]]));
  maze.source = `${name}, ${number(table.rows)} × ${number(table.cols)}`;
  maze.isDraft = !table.isClear;
  maze.entry = cellsMarked(maze, table, "S")[0] ?? null;
  maze.exits = cellsMarked(maze, table, "E");
  element("confirm").hidden = table.isClear;
  if (currentScene() !== mazeScene) element("import-tab").click();
  showMaze(maze);
}

/**
 * @param {string} label
 * @param {Table["values"]} values
 */
function valueItem(label, values) {
  const box = create("input", { type: "checkbox" });
  /** @param {boolean} isWall */
  function set(isWall) {
    box.checked = isWall;
    for (const value of values) value.isWall = isWall;
  }
  set(values[0].isWall);
  box.addEventListener("change", () => {
    set(box.checked);
    showTable();
  });
  const cells = count(values.reduce((sum, value) => sum + value.cells, 0), "cell");
  return create("li", {}, create("label", {}, box, create("code", {}, label), " ", create("small", {}, cells)));
}

/** @param {Table} table */
function listValues({ values }) {
  const commonFirst = values.toSorted((a, b) => b.cells - a.cells);
  const items = commonFirst.slice(0, MOST_LISTED).map((value) =>
    valueItem(value.text.trim() ? value.text : JSON.stringify(value.text), [value]));
  const rare = commonFirst.slice(MOST_LISTED);
  if (rare.length) items.push(valueItem(count(rare.length, "other value"), rare));
  element("values").replaceChildren(...items);
  element("question").hidden = false;
}

/**
 * @param {string} name
 * @param {Layer[] | Promise<Layer[]>} reading
 * @param {number} index Of the layer to show.
 */
async function load(name, reading, index = 0) {
  const thisLoad = ++newestLoad;
  try {
    const layers = await reading;
    const table = await layers[index].read();
    if (thisLoad !== newestLoad) return;
    loaded = { name, layers, table };
    layerMenu.replaceChildren(...layers.map((layer) => create("option", {}, layer.name)));
    layerMenu.selectedIndex = index;
    element("layer-option").hidden = !layers[index].name;
    listValues(table);
    showTable();
    reveal(table.isClear ? "canvas" : "question");
  } catch (error) {
    if (thisLoad !== newestLoad) return;
    showProblem(`${name} could not be loaded`, error);
    reveal("problem");
  }
}

/** @param {File} file */
const loadFile = (file) => load(file.name, readLayers(file));

/** @param {string} text */
const loadText = (text) => load("Pasted text", readLayers(new Blob([text])));

/**
 * Takes a file or text that is dropped or pasted anywhere but in a text field.
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function receive(event, transfer) {
  const file = transfer?.files[0];
  const text = transfer?.getData("text/plain");
  const isTyping = event.target === pasted || event.target === element("key");
  if (!file && (!text || isTyping)) return;
  event.preventDefault();
  element("import-tab").click();
  if (file) loadFile(file);
  else if (text) loadText(text);
}

export function setUpImport() {
  fileInput.addEventListener("change", () => {
    if (fileInput.files?.length) loadFile(fileInput.files[0]);
    // So that choosing the same file again is a change too.
    fileInput.value = "";
  });
  element("load").addEventListener("click", () => loadText(pasted.value));
  pasted.addEventListener("input", (event) => {
    if (event instanceof InputEvent && /^insertFrom(Paste|Drop)$/.test(event.inputType)) loadText(pasted.value);
  });
  layerMenu.addEventListener("change", () => loaded && load(loaded.name, loaded.layers, layerMenu.selectedIndex));
  element("confirm").addEventListener("click", () => {
    if (loaded) loaded.table.isClear = true;
    showTable();
    element("values").querySelector("input")?.focus({ preventScroll: true });
    reveal("canvas");
  });

  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  }
}
