import { KeptGrid } from "../api/kept.js";
import { unpack } from "../api/packed.js";
import { checkSize } from "../maze/saved.js";
import { Picture, dataUrlOf } from "../stage/picture.js";
import { Raster, paletteOf } from "../stage/raster.js";
import { Solver } from "../stage/solver.js";
import { fitScene, revealStage } from "../stage/stage.js";
import { chosen, onFileChosen, valueOf } from "../ui/dom.js";
import { hideProblem, showProblem } from "../ui/notices.js";
import { count } from "../ui/words.js";
import { History } from "../work/history.js";
import { TILES } from "./board.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Cell } from "../stage/layout.js" */
/** @import { Scene } from "../stage/stage.js" */

/** @typedef {{picture: Picture, kept: KeptGrid, cells: Uint8Array}} Sheet `cells` is each pixel's paint, from 1. */

const solver = new Solver(async () =>
  ({ status: "Click the picture to fill an area, or drop one of your own.", legend: [] }));

/** @type {History<Sheet>} */
const sheets = new History((sheet) => {
  show(sheet);
  solver.refresh();
});

/** @type {Raster} */
let paint;

/** @param {Sheet} sheet */
function show({ picture, cells }) {
  const isNewSize = paint && (picture.cols !== paint.size.cols || picture.rows !== paint.size.rows);
  paint = new Raster(picture, paletteOf([null, ...TILES.map((_, tile) => `tile-${tile}`)]), cells);
  if (isNewSize) fitScene();
}

/** @param {Sheet} sheet */
function add(sheet) {
  sheets.add(sheet);
  show(sheet);
}

/**
 * @param {Picture} picture
 * @returns {Sheet}
 */
const blankSheet = (picture) =>
  ({ picture, kept: new KeptGrid(() => ({ file: picture.url })), cells: new Uint8Array(picture.rows * picture.cols) });

/**
 * @param {Turn} turn
 * @param {Cell} entry
 */
async function pour(turn, entry) {
  const { kept, cells } = sheets.current;
  const { size, mask } = await kept.ask(turn, "flood", { entry, tolerance: Number(valueOf("tolerance")), format: "mask" });
  const code = 1 + Number(chosen("paint"));
  add({ ...sheets.current, cells: unpack(mask).map((isFlooded, index) => (isFlooded ? code : cells[index])) });
  return { status: `The bucket filled ${count(size, "pixel")}.`, legend: [] };
}

/** @type {Scene} */
export const bucketScene = {
  name: "Picture",
  size: () => sheets.current.picture,
  solver,
  history: sheets,
  draw(view) {
    sheets.current.picture.draw(view);
    paint.draw(view);
  },
  describe: () => "pixel",
  pointer: () => "crosshair",
  press({ cell }) {
    solver.replace((turn) => pour(turn, cell));
    return {};
  },
};

/** @param {File} file */
export async function loadPicture(file) {
  try {
    const picture = await Picture.open(await dataUrlOf(file)).catch(() => {
      throw new Error("It is no picture that this browser can show.");
    });
    checkSize(picture);
    hideProblem();
    add(blankSheet(picture));
    solver.refresh();
  } catch (error) {
    showProblem(`${file.name} could not be loaded. ${/** @type {Error} */ (error).message}`);
  }
  revealStage();
}

/** Rings that overlap, for want of a picture of the reader's. */
const sample = () => Picture.painted(900, 600, (context) => {
  context.fillStyle = "white";
  context.fillRect(0, 0, 900, 600);
  context.lineWidth = 4;
  for (let ring = 0; ring < 8; ring++) {
    context.beginPath();
    context.arc(450 + 130 * Math.sin((ring * Math.PI) / 4), 300 + 130 * Math.cos((ring * Math.PI) / 4), 150, 0, 2 * Math.PI);
    context.stroke();
  }
});

export async function setUpBucket() {
  add(blankSheet(await sample()));
  onFileChosen("picture", loadPicture);
}
