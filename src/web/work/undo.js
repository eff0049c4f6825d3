import { currentScene } from "../stage/stage.js";
import { element, isTextField } from "../ui/dom.js";
import { History } from "./history.js";

const STEPS = { undo: -1, redo: 1 };

/** A disabled button would lose the focus, so these are only marked as such. */
export function updateUndoButtons() {
  for (const [id, steps] of Object.entries(STEPS)) element(id).ariaDisabled = String(!currentScene()?.history?.canGo(steps));
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key) || isTextField(event.target)) return;
  event.preventDefault();
  currentScene().history?.go(key === "y" || event.shiftKey ? STEPS.redo : STEPS.undo);
}

export function setUpUndo() {
  for (const [id, steps] of Object.entries(STEPS)) {
    element(id).addEventListener("click", () => currentScene().history?.go(steps));
  }
  document.addEventListener("keydown", pressKey);
  History.events.addEventListener("change", updateUndoButtons);
}
