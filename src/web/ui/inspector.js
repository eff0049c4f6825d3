import { onExchange } from "../api/client.js";
import { asCurl, asFetch, layOut } from "../api/snippets.js";
import { element } from "./dom.js";
import { setUpTabs } from "./tabs.js";
import { count, number } from "./words.js";

/** @import { Exchange } from "../api/client.js" */

/** More text than this makes the page slow to lay out while a marker is dragged. */
const MOST_SHOWN = 16_000;

/** @type {Record<string, string>} */
const snippets = { curl: "", fetch: "" };
let language = "curl";

/**
 * @param {string} text
 * @param {string} remark
 */
function shortened(text, remark) {
  if (text.length <= MOST_SHOWN) return text;
  const half = MOST_SHOWN / 8;
  const omitted = count(text.length - 2 * half, "more character");
  return `${text.slice(0, half)}\n\n… ${omitted}${remark} …\n\n${text.slice(-half)}`;
}

/** @param {Exchange} exchange */
function describeTiming({ status, serverTiming, milliseconds }) {
  const phases = [...serverTiming.matchAll(/(\w+);dur=([\d.]+)/g)].map(([, name, time]) => `${name} ${time}`);
  const inServer = phases.length ? ` · ${phases.join(", ")} ms` : "";
  return `${status} · ${number(milliseconds)} ms round trip${inServer}`;
}

/** @param {Exchange} exchange */
function show(exchange) {
  snippets.curl = asCurl(exchange);
  snippets.fetch = asFetch(exchange);
  for (const [id, text] of Object.entries(snippets)) {
    element(id).textContent = shortened(text, ", which Copy includes");
  }
  const { reply, text } = exchange;
  element("reply").textContent = shortened(reply && text.length < 4 * MOST_SHOWN ? layOut(reply) : text, "");
  element("timing").textContent = describeTiming(exchange);
  element("copy").textContent = "Copy";
}

async function copy() {
  try {
    await navigator.clipboard.writeText(snippets[language]);
    element("copy").textContent = "Copied";
  } catch {
    // Plain HTTP from another machine has no clipboard.
    element(language).textContent = snippets[language];
    getSelection()?.selectAllChildren(element(language));
    element("copy").textContent = "Selected: copy it now";
  }
}

export function setUpInspector() {
  onExchange(show);
  element("copy").addEventListener("click", copy);
  setUpTabs(element("languages"), language, (panel) => {
    language = panel;
    element("copy").textContent = "Copy";
  });
}
