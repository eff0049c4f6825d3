import { control, create, element, isTicked, valueOf } from "../ui/dom.js";
import { count } from "../ui/words.js";

/** @typedef {{value: string | number | boolean, count: number}} Tally */

/** Values that start unticked. A grid with none of the first kind has its commonest value as floor. */
const LIKELY_FLOOR = /^(0|false|\.| )$/;
const MARKS = /^[SEG]$/i;
const MASKS = /^(\d|1[0-5])$/;

/** Each question's id, and the field that its answer goes in. */
const QUESTIONS = {
  layer: () => ({ layer: valueOf("layer") }),
  sides: () => (valueOf("sides") ? { sides: Object.fromEntries([valueOf("sides").split(" ")]) } : {}),
  values: () => (hasThinWalls() ? {} : { open: [...boxes].filter(([box]) => !box.checked).map(([, value]) => value) }),
  tones: () => ({ open: { [isTicked("inverted") ? "max" : "min"]: Number(valueOf("threshold")) } }),
};

/** @typedef {keyof typeof QUESTIONS} Question */

/** @type {Map<HTMLInputElement, Tally["value"]>} */
const boxes = new Map();

/** @param {string} question */
export const isAsked = (question) => !element(`${question}-question`).hidden;

const hasThinWalls = () => isAsked("sides") && Boolean(valueOf("sides"));

/** @param {Question} question */
export function ask(question) {
  element(`${question}-question`).hidden = false;
}

/** @param {string[]} [questions] */
export function withdraw(questions = Object.keys(QUESTIONS)) {
  for (const question of questions) element(`${question}-question`).hidden = true;
}

/** The fields for what has been asked. */
export function answers() {
  element("values").hidden = hasThinWalls();
  return Object.assign({}, ...Object.entries(QUESTIONS).map(([question, answer]) => isAsked(question) && answer()));
}

/** @param {string} detail The server's message, in which the layers are quoted before the field's name. */
export function askLayer(detail) {
  const names = (detail.match(/"(?:[^"\\]|\\.)*"/g) ?? []).slice(0, -1).map((name) => JSON.parse(name));
  element("layer").replaceChildren(...names.map((value) => create("option", { value }, value)));
  ask("layer");
}

/** @param {{form: string, values: Tally[]}} reply */
export function askWalls({ form, values }) {
  if (form === "picture") return ask("tones");
  const floor = values.some(({ value }) => LIKELY_FLOOR.test(String(value))) ? null : values[0].value;
  boxes.clear();
  element("values").replaceChildren(...values.map(({ value, count: cells }) => {
    const text = String(value);
    const checked = value !== floor && !LIKELY_FLOOR.test(text) && !MARKS.test(text);
    const box = create("input", { type: "checkbox", checked });
    boxes.set(box, value);
    const name = create("code", {}, text.trim() ? text : JSON.stringify(text));
    return create("li", {}, create("label", {}, box, name, " ", create("small", {}, count(cells, "cell"))));
  }));
  ask("values");
  if (isAsked("sides") || !values.every(({ value }) => MASKS.test(String(value)))) return;
  control("sides", HTMLSelectElement).value = "";
  ask("sides");
}
