import { Lane } from "../api/lane.js";
import { showFailure, showLegend, showStatus } from "../ui/notices.js";
import { loadTrack } from "../ui/player.js";
import { redraw } from "./stage.js";

/** @import { Turn } from "../api/lane.js" */
/** @import { Legend } from "../ui/notices.js" */
/** @import { Cue, Track } from "../ui/player.js" */
/** @import { Cell } from "./layout.js" */
/** @import { View } from "./stage.js" */

/**
 * A reply, made ready to show.
 * @typedef {object} Answer
 * @property {string} status
 * @property {Legend} legend
 * @property {(view: View) => void} [draw]
 * @property {(cell: Cell) => string} [describe]
 * @property {Track} [track]
 */

/** @typedef {(turn: Turn) => Promise<Answer>} Solve */

/** Keeps a scene's answer true: it fades while a new one is late, and goes if that fails. */
export class Solver {
  /** @type {Answer | null} */
  answer = null;
  #isLate = false;
  #solve;

  #lane = new Lane(() => {
    this.#isLate = true;
    showStatus("Solving…");
    redraw();
  }, (problem, retry) => {
    this.#show(null, "start");
    showFailure(problem.title, problem.message, problem.isPassing ? retry : null);
  });

  /** @param {Solve} solve */
  constructor(solve) {
    this.#solve = solve;
  }

  get isBusy() {
    return this.#lane.isBusy;
  }

  /**
   * @param {Answer | null} answer
   * @param {Cue} cue
   */
  #show(answer, cue) {
    this.answer = answer;
    this.#isLate = false;
    if (answer) showStatus(answer.status);
    showLegend(answer?.legend ?? []);
    loadTrack(answer?.track ?? null, cue);
    redraw();
  }

  /** Asks a new question, to which the old answer is no guide. */
  refresh() {
    this.#show(null, "start");
    this.replace(this.#solve);
  }

  /** @param {Solve} solve */
  replace(solve) {
    this.#lane.run(async (turn) => this.#show(await solve(turn), "start"));
  }

  /** Asks again after an edit. A reply on its way is still shown, so that the answer follows a drag. */
  follow() {
    redraw();
    this.#lane.queue(async (turn) => this.#show(await this.#solve(turn), "end"));
  }

  suspend() {
    if (this.isBusy) this.answer = null;
    this.#lane.cancel();
  }

  resume() {
    if (this.answer) this.#show(this.answer, "resume");
    else this.refresh();
  }

  /** @param {View} view */
  draw(view) {
    view.context.globalAlpha = this.#isLate ? 0.2 : 1;
    this.answer?.draw?.(view);
    view.context.globalAlpha = 1;
  }
}
