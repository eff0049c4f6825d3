import { create, element } from "./dom.js";

/** @typedef {[swatch: string, meaning: string][]} Legend */

/** @type {(() => void) | null} */
let retryAction = null;
/** Whether the problem on show is that the picture has no answer. */
let isAboutAnswer = false;

export function hideProblem() {
  element("problem").hidden = true;
}

/**
 * Says what the picture shows, in place of any earlier failure to answer.
 * @param {string} text
 */
export function showStatus(text) {
  element("status").textContent = text;
  if (isAboutAnswer) hideProblem();
}

/**
 * It stays until it is dismissed or mended.
 * @param {string} text
 * @param {(() => void) | null} [retry] Offered as a button.
 * @param {string} [retryName]
 */
export function showProblem(text, retry = null, retryName = "Try again") {
  retryAction = retry;
  isAboutAnswer = false;
  element("problem-text").textContent = text;
  element("retry").textContent = retryName;
  element("retry").hidden = !retry;
  element("problem").hidden = false;
}

/**
 * Says why the picture has no answer.
 * @param {string} title
 * @param {string} text
 * @param {(() => void) | null} retry
 */
export function showFailure(title, text, retry) {
  showStatus(title);
  showProblem(text, retry);
  isAboutAnswer = true;
}

/** Repeats what the last problem was about. */
export function tryAgain() {
  hideProblem();
  retryAction?.();
}

/** @param {Legend} legend */
export function showLegend(legend) {
  const items = legend.map(([swatch, meaning]) =>
    create("li", {}, create("i", { className: `swatch ${swatch}` }), meaning));
  element("legend").replaceChildren(...items);
}

export function setUpNotices() {
  element("retry").addEventListener("click", tryAgain);
  element("dismiss").addEventListener("click", hideProblem);
}
