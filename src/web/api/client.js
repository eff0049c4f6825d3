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

/** Three times the server's usual time limit, which leaves room for a large upload. */
const PATIENCE = 30_000;

/** A refusal by the server, or the lack of an answer, in words for the reader. */
export class Problem extends Error {
  /** @param {{title: string, detail: string, status?: number, code?: string, pointer?: string}} problem */
  constructor({ title, detail, status = 503, code, pointer }) {
    super(detail);
    this.title = title;
    this.code = code;
    this.pointer = pointer;
    /** Whether the same call may yet succeed. */
    this.isPassing = status >= 500 || status === 401 || code === "time_limit";
  }

  /** @param {unknown} error */
  static from(error) {
    if (error instanceof Problem) return error;
    const detail = error instanceof Error ? error.message : String(error);
    return new Problem({ title: "Something went wrong", detail, status: 400 });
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
 * @param {AbortSignal} cancelled
 * @returns {Promise<Exchange>}
 */
export async function post(route, body, cancelled) {
  const url = new URL(`v1/${route}`, document.baseURI).href;
  const headers = { "Content-Type": "application/json", ...(apiKey && { Authorization: `Bearer ${apiKey}` }) };
  const json = JSON.stringify(body);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const request = { method: "POST", headers, body: json, signal: AbortSignal.any([cancelled, patience.signal]) };
  const started = performance.now();
  try {
    const response = await fetch(url, request);
    const text = await response.text();
    const milliseconds = performance.now() - started;
    const { status } = response;
    const serverTiming = response.headers.get("Server-Timing") ?? "";
    const needsKey = apiKey !== "" || status === 401;
    return { url, body: JSON.parse(json), needsKey, status, text, reply: parsed(text), serverTiming, milliseconds };
  } catch {
    const silence = patience.signal.aborted ? `No reply came in ${PATIENCE / 1000} seconds. ` : "";
    const detail = `${silence}Check that mazed is running, then try again.`;
    throw new Problem({ title: "The server does not answer", detail });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Tells the listeners of an exchange, and gives its reply or throws its problem.
 * @param {Exchange} exchange
 * @param {(reply: any) => boolean} [isWorthShowing] The listeners hear of a success only if so.
 */
export function accept(exchange, isWorthShowing = () => true) {
  const { status, reply } = exchange;
  const succeeded = status === 200 && reply;
  if (!succeeded || isWorthShowing(reply)) for (const listener of listeners) listener(exchange);
  if (succeeded) return reply;
  if (status === 401) {
    const title = apiKey ? "The server refused that API key" : "This server needs an API key";
    throw new Problem({ title, status, detail: "Enter the key that mazed was started with (MAZED_API_KEY)." });
  }
  if (reply?.detail) throw new Problem(reply);
  throw new Problem({ title: "The reply is not from mazed", detail: `Something on the way answered ${status}.` });
}
