import { Problem } from "../api/client.js";
import { Lane } from "../api/lane.js";
import { drawGround, drawMarkers } from "../maze/draw.js";
import { Maze } from "../maze/maze.js";
import { mazeScene, replaceMaze } from "../maze/scene.js";
import { bucketScene, loadPicture } from "../regions/bucket.js";
import { extentOf } from "../stage/layout.js";
import { dataUrlOf } from "../stage/picture.js";
import { currentScene, drawWhole, revealStage } from "../stage/stage.js";
import { choose, control, element, isTextField, onFileChosen } from "../ui/dom.js";
import { hideProblem, showProblem } from "../ui/notices.js";
import { answers, ask, askLayer, askWalls, isAsked, withdraw } from "./questions.js";
import { readMaze } from "./read.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Drawing } from "../maze/maze.js" */
/** @import { Upload } from "./read.js" */

const PREVIEW_SIDE = 580;

const pasted = control("pasted", HTMLTextAreaElement);

/** @type {Upload} */
let upload;
/** @type {Drawing | null} What the answers so far make of the upload. The maze stays as it is meanwhile. */
let draft = null;

const lane = new Lane(() => (element("reading").hidden = false), report);

/**
 * @param {Problem} problem
 * @param {() => void} retry
 */
function report({ message, isPassing }, retry) {
  const text = `${upload.name} could not be loaded. ${message}`;
  const form = /"form": "(\w+)"/.exec(message)?.[1];
  function force() {
    upload.source.form = form;
    lane.run((turn) => read(turn, true));
  }
  if (form) showProblem(text, force, `Read as ${form}`);
  else showProblem(text, isPassing ? retry : null);
  element("reading").hidden = true;
  revealStage();
}

function closeDraft() {
  lane.cancel();
  draft = null;
  element("draft").hidden = element("reading").hidden = true;
}

/** @param {Drawing} drawing */
function use(drawing) {
  closeDraft();
  if (currentScene() !== mazeScene) element("import-tab").click();
  choose("tool", drawing.entry ? "move" : "entry");
  replaceMaze(drawing);
  element("rethink").hidden = Boolean(upload.saved);
}

function openDraft() {
  if (!element("draft").hidden) return;
  element("draft-name").textContent = upload.name;
  element("preview").hidden = true;
  element("import-tab").click();
  element("draft").hidden = false;
  element("draft").scrollIntoView({ block: "nearest" });
}

/**
 * Shows the walls that were found, also in a picture.
 * @param {Drawing} drawing
 */
function preview(drawing) {
  const maze = new Maze({ ...drawing, backdrop: undefined });
  openDraft();
  drawWhole(control("preview", HTMLCanvasElement), maze, PREVIEW_SIDE / Math.max(...extentOf(maze)), (view) => {
    drawGround(view, maze, () => {});
    drawMarkers(view, maze, null);
  });
  draft = drawing;
  element("draft-name").textContent = drawing.source ?? "";
  element("reading").hidden = true;
  element("preview").hidden = false;
  element("draft").scrollIntoView({ block: "nearest" });
}

/** @param {Turn} turn */
async function askAboutWalls(turn) {
  askWalls(await turn.ask("grid", { ...answers(), format: "none", ...upload.source }));
}

/**
 * Turns a refusal into a question with a first answer, or throws it on if there is none to ask.
 * @param {Turn} turn
 * @param {unknown} error
 */
async function askReader(turn, error) {
  const { code, pointer, message } = Problem.from(error);
  if (pointer === "/layer" && !isAsked("layer")) askLayer(message);
  else if (pointer === "/sides" && !isAsked("sides")) ask("sides");
  else if (code === "unknown_value" && !isAsked("values") && !isAsked("tones")) await askAboutWalls(turn);
  else throw error;
  openDraft();
}

/**
 * @param {Turn} turn
 * @param {boolean} needsConsent It goes to the draft even if nothing has to be asked.
 * @returns {Promise<void>}
 */
async function read(turn, needsConsent) {
  draft = null;
  try {
    const drawing = await readMaze(turn, upload, answers());
    await turn.wait(0);
    hideProblem();
    (needsConsent ? preview : use)(drawing);
  } catch (error) {
    await askReader(turn, error);
    await read(turn, true);
  }
}

/**
 * @param {string} name
 * @param {Blob | string} content
 * @param {boolean} [needsConsent]
 */
function load(name, content, needsConsent = false) {
  closeDraft();
  withdraw();
  element("rethink").hidden = true;
  lane.run(async (turn) => {
    upload = { name, source: { file: "" } };
    const blob = new Blob([content]);
    upload.source.file = typeof content === "string" ? content : await dataUrlOf(blob);
    const isObject = /^\s*\{/.test(await blob.slice(0, 64).text());
    const parsed = isObject ? await new Response(blob).json().catch(() => null) : null;
    if (parsed?.grid) upload.saved = parsed;
    await read(turn, needsConsent);
  });
}

/**
 * Takes a file or text that is dropped or pasted anywhere but in a text field.
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function receive(event, transfer) {
  const file = transfer?.files[0];
  const text = transfer?.getData("text/plain") ?? "";
  if (!file && (!text || isTextField(event.target))) return;
  event.preventDefault();
  // A dropped file is meant. A paste, or text that is dragged, may be a slip.
  if (!file) load("Pasted text", text, true);
  else if (currentScene() === bucketScene) loadPicture(file);
  else load(file.name, file, event.type === "paste");
}

function setUpDraft() {
  element("draft").addEventListener("change", ({ target }) => {
    // Another layer has other values.
    if (target === element("layer")) withdraw(["values", "sides"]);
    lane.run((turn) => read(turn, true));
  });
  element("confirm").addEventListener("click", () => lane.queue(async () => {
    if (draft) use(draft);
  }));
  element("cancel").addEventListener("click", () => {
    closeDraft();
    hideProblem();
  });
  element("rethink").addEventListener("click", () => lane.run(async (turn) => {
    if (!isAsked("values") && !isAsked("tones")) await askAboutWalls(turn);
    await read(turn, true);
  }));
}

export function setUpImport() {
  setUpDraft();
  onFileChosen("file", (file) => load(file.name, file));
  element("load").addEventListener("click", () => load("Pasted text", pasted.value));
  pasted.addEventListener("input", (event) => {
    if (event instanceof InputEvent && /^insertFrom(Paste|Drop)$/.test(event.inputType)) load("Pasted text", pasted.value);
  });
  document.addEventListener("paste", (event) => receive(event, event.clipboardData));
  document.addEventListener("drop", (event) => receive(event, event.dataTransfer));
  document.addEventListener("dragover", (event) => event.preventDefault());
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, () => document.body.classList.toggle("dropping", type === "dragover"));
  }
}
