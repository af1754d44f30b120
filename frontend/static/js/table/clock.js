/** The table's clock. In a ranked run it only displays the time that the server measures. */

import { formatTime, setText } from "../site/text.js";

export class Clock {
  #element;
  #ms = 0;
  /** @type {number | null} */
  #since = null;
  #isRunning = false;
  /** @type {Set<string>} */
  #suspensions = new Set();
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  get ms() {
    return this.#ms + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  run(ms = this.ms) {
    this.#isRunning = true;
    this.#set(ms);
  }

  stop(ms = this.ms) {
    this.#isRunning = false;
    this.#set(ms);
  }

  /** Adds or removes a reason to pause. The clock is paused while it has any. @param {string} reason @param {boolean} holds */
  suspend(reason, holds) {
    if (holds) this.#suspensions.add(reason);
    else this.#suspensions.delete(reason);
    this.#set(this.ms);
  }

  /** Clears all reasons to pause. Called on a move, which proves that the player is present. */
  wake() {
    if (!this.#suspensions.size) return;
    this.#suspensions.clear();
    this.#set(this.ms);
  }

  /** @param {number} ms */
  #set(ms) {
    this.#ms = ms;
    this.#since = this.#isRunning && !this.#suspensions.size ? performance.now() : null;
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#timer);
    setText(this.#element, formatTime(this.ms));
    if (this.#since !== null) this.#timer = setTimeout(() => this.#tick(), 1001 - (this.ms % 1000));
  }
}
