/**
 * One call and what came back.
 * @typedef {object} Exchange
 * @property {string} url
 * @property {object} body
 * @property {boolean} needsKey
 * @property {number} status
 * @property {string} text
 * @property {any} reply The text parsed, or null if it is not JSON.
 * @property {string} serverTiming
 * @property {number} milliseconds
 */

/** A refusal by the server, or the lack of an answer, in words for the reader. */
export class Problem extends Error {
  /** @param {{title: string, detail: string, code?: string}} problem */
  constructor({ title, detail, code }) {
    super(detail);
    this.title = title;
    this.code = code;
  }
}

/** @type {((exchange: Exchange) => void)[]} */
const listeners = [];
let apiKey = "";

/** @param {(exchange: Exchange) => void} listener */
export function onExchange(listener) {
  listeners.push(listener);
}

/** @param {string} key */
export function useKey(key) {
  apiKey = key;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Exchange>}
 */
export async function post(route, body) {
  const url = new URL(`v1/${route}`, document.baseURI).href;
  const headers = { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) };
  const request = { method: "POST", headers, body: JSON.stringify(body) };
  const started = performance.now();
  try {
    const response = await fetch(url, request);
    const text = await response.text();
    const milliseconds = performance.now() - started;
    const { status } = response;
    const serverTiming = response.headers.get("Server-Timing") ?? "";
    const needsKey = apiKey !== "" || status === 401;
    return { url, body, needsKey, status, text, reply: parsed(text), serverTiming, milliseconds };
  } catch {
    throw new Problem({ title: "The server does not answer", detail: "Check that mazed is running, then try again." });
  }
}

/**
 * Tells the listeners of an exchange, and gives its reply or throws its problem.
 * @param {Exchange} exchange
 */
export function accept(exchange) {
  for (const listener of listeners) listener(exchange);
  const { status, reply } = exchange;
  if (status === 200 && reply) return reply;
  if (status === 401) {
    const title = apiKey ? "The server refused that API key" : "This server needs an API key";
    throw new Problem({ title, detail: "Enter the key that mazed was started with (MAZED_API_KEY)." });
  }
  if (reply?.detail) throw new Problem(reply);
  throw new Problem({ title: "The reply is not from mazed", detail: `Something on the way answered ${status}.` });
}
