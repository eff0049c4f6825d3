/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function control(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/** @param {string} id */
export const element = (id) => control(id, HTMLElement);

/**
 * A new element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function create(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} group */
const radios = (group) => [...element(group).querySelectorAll("input")].filter(({ name }) => name === group);

/**
 * The value of a group of radio buttons.
 * @param {string} group
 */
export const chosen = (group) => radios(group).find((radio) => radio.checked)?.value ?? "";

/**
 * @param {string} group
 * @param {string} value
 */
export function choose(group, value) {
  radios(group).find((radio) => radio.value === value)?.click();
}

/** @param {string} id */
export const isTicked = (id) => control(id, HTMLInputElement).checked;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
