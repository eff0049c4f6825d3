import { drawingFrom, savedForm } from "../maze/saved.js";
import { mazeHistory } from "../maze/scene.js";
import { control, download, element } from "../ui/dom.js";
import { showProblem } from "../ui/notices.js";
import { History } from "./history.js";
import { isLink, linkTo, takeLinkedWork } from "./link.js";
import { applyOptions, readOptions } from "./options.js";
import { recall, remember } from "./store.js";

/** @import { Drawing } from "../maze/maze.js" */

const CONFIRMATION_TIME = 2000;

/** @type {Drawing | undefined} */
let remembered;

/**
 * @param {{maze?: object, options?: any, source?: unknown}} work
 * @returns {Promise<Drawing>}
 */
async function restore({ maze, options, source }) {
  applyOptions(options ?? {});
  return { ...(await drawingFrom(maze)), source: String(source ?? "") };
}

const currentMaze = () => ({ maze: savedForm(mazeHistory.current), source: mazeHistory.current.source });

/**
 * Sets the options as they were left or as a link says, and gives the mazes of both. The link's comes
 * last, so that undo leads back to the reader's own.
 */
export async function restoreWork() {
  const own = await restore({ ...(await recall("maze")), options: await recall("options") }).catch(() => null);
  const linked = isLink() ? await takeLinkedWork().then(restore).catch(() => null) : undefined;
  remembered = own ?? undefined;
  return { drawings: [own, linked].filter((drawing) => !!drawing), isLinkBroken: linked === null };
}

function rememberMaze() {
  if (remembered === mazeHistory.current) return;
  remembered = mazeHistory.current;
  remember("maze", currentMaze());
}

async function copyLink() {
  const link = await linkTo({ ...currentMaze(), options: readOptions() });
  const [button, field] = [element("copy-link"), control("link", HTMLInputElement)];
  try {
    await navigator.clipboard.writeText(link);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy link"), CONFIRMATION_TIME);
  } catch {
    // Plain HTTP from another machine has no clipboard.
    Object.assign(field, { value: link, hidden: false }).focus();
    field.select();
  }
}

function saveFile() {
  download("maze.json", new Blob([JSON.stringify(savedForm(mazeHistory.current), null, 1)]));
}

export function setUpKeeping() {
  const rememberOptions = () => remember("options", readOptions());
  rememberMaze();
  rememberOptions();
  History.events.addEventListener("change", rememberMaze);
  document.addEventListener("change", rememberOptions);
  addEventListener("hashchange", () => isLink() && location.reload());
  element("copy-link").addEventListener("click", () => copyLink().catch(({ message }) => showProblem(message)));
  element("link").addEventListener("blur", () => (element("link").hidden = true));
  element("save-file").addEventListener("click", saveFile);
}
