/** The line of text over the table: a passing remark, or a standing one that it returns to. */

const PASSING_MS = 2200;

export class Notices {
  #element;
  /** The first that has text is shown. */
  #standing = { connection: "", stuck: "" };
  #timer = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {string} text */
  remark(text, ms = PASSING_MS) {
    clearTimeout(this.#timer);
    this.#element.textContent = text;
    this.#timer = setTimeout(() => this.dismiss(), ms);
  }

  /** @param {"connection" | "stuck"} subject @param {string} text empty to end it */
  stand(subject, text) {
    this.#standing[subject] = text;
    if (!this.#timer) this.dismiss();
  }

  dismiss() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const text = Object.values(this.#standing).find(Boolean) ?? "";
    if (this.#element.textContent !== text) this.#element.textContent = text;
  }
}
