/** Draws the progress bars above the cards. The page must link `css/runs/rivals.css`. */

import { find } from "../site/text.js";

/**
 * @typedef {object} Rival
 * @property {string} name
 * @property {number} percent
 * @property {string} [status] `playing`, `away`, `won`, or anything else for one who is out
 * @property {string} [label] shown in place of the percentage
 * @property {string} [meaning] the label in words, if it is a sign
 * @property {boolean} [isMe]
 */

export class Rivals {
  #list;
  #pattern;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.#list = find("#rivals", table);
    this.#pattern = /** @type {HTMLTemplateElement} */ (find("#rival", table)).content;
  }

  /** Bars keep their places, so pass the rivals in the same order. None hides the strip. @param {Rival[]} rivals */
  show(rivals) {
    const bars = this.#list.children;
    while (bars.length > rivals.length) bars[0].remove();
    while (bars.length < rivals.length)
      this.#list.append(find("li", this.#pattern).cloneNode(true));
    for (const [n, rival] of rivals.entries()) {
      const { name, percent, status = "playing", label, meaning, isMe } = rival;
      const bar = /** @type {HTMLElement} */ (bars[n]);
      bar.dataset.status = status;
      bar.classList.toggle("me", Boolean(isMe));
      bar.style.setProperty("--progress", String(percent / 100));
      find("span", bar).textContent = name;
      find("b", bar).textContent = label ?? `${percent}%`;
      find("b", bar).setAttribute("aria-hidden", String(Boolean(meaning)));
      find(".unseen", bar).textContent = meaning ?? "";
    }
    this.#list.classList.toggle("five-or-more", rivals.length >= 5);
    this.#list.classList.toggle("seven-or-more", rivals.length >= 7);
    this.#list.hidden = !rivals.length;
  }
}
