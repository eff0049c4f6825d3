/** @typedef {Record<string, string | boolean>} Options The page's named controls. */

const controls = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[name], select[name]")]);

/** @returns {Options} */
export function readOptions() {
  const counted = controls().filter(({ type, checked }) => type !== "radio" || checked);
  return Object.fromEntries(counted.map(({ name, type, checked, value }) => [name, type === "checkbox" ? checked : value]));
}

/**
 * Sends no events. A value that a control does not offer is passed over.
 * @param {Options} options
 */
export function applyOptions(options) {
  for (const each of controls().filter(({ name }) => name in options)) {
    const [value, before] = [options[each.name], each.value];
    if (each.type === "checkbox") each.checked = value === true;
    else if (each.type === "radio") each.checked ||= each.value === value;
    else each.value = String(value);
    if (!each.value) each.value = before;
  }
}
