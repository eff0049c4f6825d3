import { Problem } from "./client.js";

/** @import { Turn } from "./lane.js" */

/** A grid that is sent once and then named by its id, until the server has dropped it. */
export class KeptGrid {
  #id = "";
  #source;

  /** @param {() => object} source Gives the field that holds the grid. */
  constructor(source) {
    this.#source = source;
  }

  /**
   * @param {Turn} turn
   * @param {string} route
   * @param {object} fields
   */
  async ask({ ask }, route, fields) {
    try {
      if (this.#id) return await ask(route, { ...fields, grid_id: this.#id });
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unknown_grid")) throw error;
    }
    const reply = await ask(route, { ...fields, keep: true, ...this.#source() });
    this.#id = reply.grid_id;
    return reply;
  }
}
