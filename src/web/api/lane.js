import { Problem, accept, post } from "./client.js";

/**
 * What a job may wait for. Once the job is cancelled, each of these ends it instead.
 * @typedef {object} Turn
 * @property {(route: string, body: object, isWorthShowing?: (reply: any) => boolean) => Promise<any>} ask
 * @property {(milliseconds: number) => Promise<void>} wait
 */

/** @typedef {(turn: Turn) => Promise<void>} Job */

/** Longer than a reply takes over an ordinary link, so that a drag does not flicker. */
const LATE = 400;

let busyLanes = 0;

/** @param {number} change */
function countBusy(change) {
  busyLanes += change;
  document.body.classList.toggle("waiting", busyLanes > 0);
}

/** Runs one job at a time and skips all but the newest, so that a drag does not flood the server. */
export class Lane {
  /** @type {Job | null} */
  #wanted = null;
  /** @type {AbortController | null} */
  #running = null;
  #onLate;
  #onFailure;

  /**
   * @param {() => void} onLate Called when a reply keeps the reader waiting.
   * @param {(problem: Problem, retry: () => void) => void} onFailure
   */
  constructor(onLate, onFailure) {
    this.#onLate = onLate;
    this.#onFailure = onFailure;
  }

  get isBusy() {
    return this.#running !== null;
  }

  cancel() {
    this.#wanted = null;
    this.#running?.abort();
  }

  /**
   * Runs a job in place of the one under way.
   * @param {Job} job
   */
  run(job) {
    this.cancel();
    this.queue(job);
  }

  /**
   * Runs a job after the one under way.
   * @param {Job} job
   */
  async queue(job) {
    this.#wanted = job;
    if (this.isBusy) return;
    countBusy(1);
    while (this.#wanted) await this.#attempt(this.#wanted);
    this.#running = null;
    countBusy(-1);
  }

  /** @param {Job} job */
  async #attempt(job) {
    this.#wanted = null;
    const { signal } = (this.#running = new AbortController());
    try {
      await job(this.#turn(signal));
    } catch (error) {
      if (signal.aborted) return;
      this.#onFailure(Problem.from(error), () => this.run(job));
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Turn}
   */
  #turn(signal) {
    return {
      ask: async (route, body, isWorthShowing) => {
        const timer = setTimeout(this.#onLate, LATE);
        return accept(await post(route, body, signal).finally(() => clearTimeout(timer)), isWorthShowing);
      },
      async wait(milliseconds) {
        await new Promise((resolve) => setTimeout(resolve, milliseconds));
        signal.throwIfAborted();
      },
    };
  }
}
