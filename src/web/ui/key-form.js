import { onExchange, useKey } from "../api/client.js";
import { control, element } from "./dom.js";
import { tryAgain } from "./notices.js";

/** Shows the field for the API key while the server asks for one. */
export function setUpKeyForm() {
  const form = element("key-form");
  onExchange(({ status }) => {
    form.hidden = status !== 401;
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    useKey(control("key", HTMLInputElement).value.trim());
    tryAgain();
  });
}
