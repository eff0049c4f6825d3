import { create, element, setValue, valueOf } from "./dom.js";

/** Sends "change" when the colours do. */
export const theme = new EventTarget();

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const probe = document.body.appendChild(create("span", { hidden: true }));
/** @type {Map<string, string>} */
const resolved = new Map();

/**
 * A colour of styles/theme.css as it is now, written as rgb().
 * @param {string} name
 */
export function colour(name) {
  let value = resolved.get(name);
  if (!value) {
    probe.style.color = `var(--${name})`;
    value = getComputedStyle(probe).color;
    resolved.set(name, value);
  }
  return value;
}

/**
 * Its red, green and blue, from 0 to 255.
 * @param {string} name
 */
export const channels = (name) => (colour(name).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);

/** The system decides until the reader has. */
function apply() {
  const isDark = valueOf("chosen-theme") ? valueOf("chosen-theme") === "dark" : systemIsDark.matches;
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  element("theme").ariaPressed = String(isDark);
  resolved.clear();
  theme.dispatchEvent(new Event("change"));
}

export function setUpTheme() {
  const toggle = element("theme");
  toggle.addEventListener("click", () => setValue("chosen-theme", toggle.ariaPressed === "true" ? "light" : "dark"));
  for (const source of [element("chosen-theme"), systemIsDark]) source.addEventListener("change", apply);
  apply();
}
