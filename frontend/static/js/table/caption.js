/** The panel of text and buttons that lessons and puzzles show beside the cards. */

import { element, find } from "../site/text.js";
import { withCardSigns } from "./speech.js";

/**
 * @typedef {object} CaptionButton a link if it has an `href`
 * @property {string} label
 * @property {() => void} [action]
 * @property {string} [href]
 * @property {boolean} [isPrimary] it takes the focus, so that Enter goes on
 *
 * @typedef {object} CaptionContent
 * @property {string} [title]
 * @property {string} text in which `[4S]` is a card
 * @property {"right" | "wrong"} [tone]
 * @property {CaptionButton[]} [buttons]
 */

// The second tap of a double tap must not press the button that has taken the first one's place.
const DOUBLE_TAP_MS = 350;

export class Caption {
  #panel = find("#caption-panel");
  #pressedAt = Number.NEGATIVE_INFINITY;

  /** @param {CaptionContent} content */
  show({ title = "", text, tone, buttons = [] }) {
    const [words, row] = [find(".words", this.#panel), find(".row", this.#panel)];
    const hadFocus = row.contains(document.activeElement);
    this.#panel.dataset.tone = tone ?? "";
    const heading = Object.assign(element("h2", title), { hidden: !title });
    const paragraph = element("p");
    paragraph.append(...withCardSigns(text));
    words.replaceChildren(heading, " ", paragraph);
    words.scrollTop = 0;
    row.replaceChildren(...buttons.map((button) => this.#button(button)));
    const primary = /** @type {HTMLElement | null} */ (row.querySelector(".primary"));
    (primary ?? (hadFocus ? words : null))?.focus({ preventScroll: true });
  }

  /** @param {CaptionButton} button */
  #button({ label, action, href, isPrimary }) {
    const button = Object.assign(element(href ? "a" : "button", label), href ? { href } : {});
    button.className = isPrimary ? "button primary" : "button";
    button.addEventListener("click", (event) => {
      const isRepeat = event.detail > 1 && event.timeStamp - this.#pressedAt < DOUBLE_TAP_MS;
      this.#pressedAt = event.timeStamp;
      if (isRepeat) event.preventDefault();
      else action?.();
    });
    return button;
  }
}
