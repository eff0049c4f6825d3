/** Together, these keep the undo steps of the largest maze from filling the memory. */
const MOST_STEPS = 200;
const MOST_CELLS = 2 ** 27;

/**
 * The states that undo and redo move between.
 * @template {{cells: Uint8Array}} State
 */
export class History {
  /** @type {State[]} */
  #states = [];
  #position = -1;
  #restore;

  /** Sends "change" when any history does. */
  static events = new EventTarget();

  /** @param {(state: State) => void} restore */
  constructor(restore) {
    this.#restore = restore;
  }

  get current() {
    return this.#states[this.#position];
  }

  /** @param {State} state Not to be changed afterwards. */
  add(state) {
    const states = [...this.#states.slice(0, this.#position + 1), state];
    let cells = 0;
    const lastDropped = states.findLastIndex((each) => (cells += each.cells.length) > MOST_CELLS);
    this.#states = states.slice(lastDropped + 1).slice(-MOST_STEPS);
    this.#position = this.#states.length - 1;
    History.events.dispatchEvent(new Event("change"));
  }

  /** @param {number} steps -1 to undo, 1 to redo. */
  canGo(steps) {
    return this.#position + steps in this.#states;
  }

  /** @param {number} steps */
  go(steps) {
    if (!this.canGo(steps)) return;
    this.#position += steps;
    this.#restore(this.current);
    History.events.dispatchEvent(new Event("change"));
  }
}
