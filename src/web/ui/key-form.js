import { onExchange, useKey } from "../api/client.js";
import { control, element } from "./dom.js";

/**
 * Shows the field for the API key while the server asks for one.
 * @param {() => void} retry
 */
export function setUpKeyForm(retry) {
  const form = element("key-form");
  onExchange(({ status }) => {
    form.hidden = status !== 401;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    useKey(control("key", HTMLInputElement).value.trim());
    retry();
  });
}
