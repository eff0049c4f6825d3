import { showProblem } from "../ui/notices.js";
import { Problem, accept, post } from "./client.js";

/**
 * What a job may wait for. Once a newer job is wanted, each of these ends this one instead.
 * @typedef {object} Turn
 * @property {(route: string, body: object, onReply?: (reply: any) => void) => Promise<any>} ask
 *   `onReply` sees the reply even if it comes too late to be shown.
 * @property {(milliseconds: number) => Promise<void>} wait
 */

class Superseded extends Error {}

/** @type {((turn: Turn) => Promise<void>) | null} */
let wanted = null;
let isRunning = false;

function giveWay() {
  if (wanted) throw new Superseded();
}

/** @type {Turn} */
const turn = {
  async ask(route, body, onReply) {
    const exchange = await post(route, body);
    if (exchange.reply) onReply?.(exchange.reply);
    giveWay();
    return accept(exchange);
  },
  async wait(milliseconds) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    giveWay();
  },
};

/**
 * Runs one job at a time and skips all but the newest, so that a drag neither floods the server nor
 * shows a stale answer.
 * @param {(turn: Turn) => Promise<void>} job
 */
export async function runLatest(job) {
  wanted = job;
  if (isRunning) return;
  isRunning = true;
  document.body.classList.add("waiting");
  while (wanted) {
    const current = wanted;
    wanted = null;
    try {
      await current(turn);
    } catch (error) {
      if (!wanted) showProblem(error instanceof Problem ? error.title : "Something went wrong", error);
    }
  }
  document.body.classList.remove("waiting");
  isRunning = false;
}
