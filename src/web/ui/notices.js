import { create, element } from "./dom.js";

/** @typedef {[swatch: string, meaning: string][]} Legend */

/**
 * Says what the picture shows, in place of any earlier problem.
 * @param {string} text
 */
export function showStatus(text) {
  element("status").textContent = text;
  element("problem").hidden = true;
}

/**
 * @param {string} title
 * @param {unknown} error
 */
export function showProblem(title, error) {
  element("status").textContent = title;
  element("problem").textContent = error instanceof Error ? error.message : String(error);
  element("problem").hidden = false;
}

/** @param {Legend} legend */
export function showLegend(legend) {
  const items = legend.map(([swatch, meaning]) =>
    create("li", {}, create("i", { className: `swatch ${swatch}` }), meaning));
  element("legend").replaceChildren(...items);
}
