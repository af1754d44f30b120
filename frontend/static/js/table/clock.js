/** The clock on the table. In a ranked run it only shows the server's. */

import { formatTime } from "../site/text.js";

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

  /** It stands still for as long as any reason holds. @param {string} reason @param {boolean} holds */
  suspend(reason, holds) {
    if (holds) this.#suspensions.add(reason);
    else this.#suspensions.delete(reason);
    this.#set(this.ms);
  }

  /** Whoever makes a move is playing, whatever the page took them to be doing. */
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
    const text = formatTime(this.ms);
    if (this.#element.textContent !== text) this.#element.textContent = text;
    if (this.#since !== null) this.#timer = setTimeout(() => this.#tick(), 1001 - (this.ms % 1000));
  }
}
