/** The clock on the table. In a ranked run it only shows the server's. */

import { formatTime } from "./text.js";

export class Clock {
  #element;
  #ms = 0;
  /** @type {number | null} */
  #since = null;
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  get ms() {
    return this.#ms + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  run(ms = this.ms) {
    this.#set(ms, performance.now());
  }

  stop(ms = this.ms) {
    this.#set(ms, null);
  }

  /** @param {number} ms @param {number | null} since */
  #set(ms, since) {
    this.#ms = ms;
    this.#since = since;
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#timer);
    this.#element.textContent = formatTime(this.ms);
    if (this.#since !== null) this.#timer = setTimeout(() => this.#tick(), 1001 - (this.ms % 1000));
  }
}
