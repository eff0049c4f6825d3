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
export const radios = (group) => [...element(group).querySelectorAll("input")].filter(({ name }) => name === group);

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

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement | HTMLSelectElement} */ (element(id));

/** @param {string} id */
export const valueOf = (id) => field(id).value;

/**
 * Sets a field as if the reader had.
 * @param {string} id
 * @param {string} value
 */
export function setValue(id, value) {
  field(id).value = value;
  field(id).dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {EventTarget | null} target */
export const isTextField = (target) => target instanceof Element && target.matches("textarea, [type=text], [type=password]");

/**
 * @param {string} id
 * @param {(file: File) => void} take
 */
export function onFileChosen(id, take) {
  const input = control(id, HTMLInputElement);
  input.addEventListener("change", () => {
    if (input.files?.length) take(input.files[0]);
    // So that choosing the same file again is a change too.
    input.value = "";
  });
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
