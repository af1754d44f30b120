/** Shows one message on the table, where it covers no card: a temporary remark, or else a lasting status. */

import { isFree, nearestFree } from "../cards/free-space.js";
/** @import { Point } from "../cards/arrangement.js" */
/** @import { Board } from "../cards/board.js" */
/** @import { Box } from "../cards/placement.js" */
import { afterPaint } from "../cards/motion.js";
import { element } from "../site/text.js";
import { withCardSigns } from "./speech.js";

/** A button in a notice. @typedef {{label: string, act: (event: MouseEvent) => void}} Offer */

/** The widths to try, in ems. A narrower notice is taller, but may fit between two columns. */
const WIDTHS = [26, 13, 8.5];
/** A narrower notice is chosen only if it gets this many pixels nearer to its subject. */
const WORTH_NARROWING = 70;

export class Notices {
  #element;
  #board;
  /** Lasting messages. The first that has text is shown. */
  #statuses = { connection: "", coach: "", stuck: "" };
  /** @type {Record<string, Offer | undefined>} */
  #offers = {};
  /** @type {{text: string, near?: Point} | null} */
  #remark = null;
  #shown = "";
  /** The notice's area on the board. Null if it is hidden or placed elsewhere. @type {Box | null} */
  #box = null;
  #timer = 0;

  /** @param {HTMLElement} element @param {Board} board */
  constructor(element, board) {
    this.#element = element;
    this.#board = board;
    new ResizeObserver(() => afterPaint(this.avoidCards)).observe(board.element);
    // A touch hides the notice, but it keeps its room until the finger lifts, so that no card
    // moves under the finger. A cancelled touch may be a pinch, made in order to read it.
    const { classList } = element;
    addEventListener("pointerdown", () => this.#remark && classList.add("touched"), true);
    addEventListener("pointercancel", () => classList.remove("touched"));
    addEventListener("pointerup", () => classList.contains("touched") && this.dismiss());
  }

  /** Shows it until the next touch or move, or for so long at most. @param {string} text @param {number} [ms] */
  remark(text, ms) {
    this.remarkNear(text);
    if (ms) this.#timer = setTimeout(() => this.dismiss(), ms);
  }

  /** @param {string} text @param {Point} [near] by default, the foot of the table */
  remarkNear(text, near) {
    this.#replace({ text, near });
  }

  /** @param {"connection" | "coach" | "stuck"} subject @param {string} text empty to end it @param {Offer} [offer] */
  setStatus(subject, text, offer) {
    this.#statuses[subject] = text;
    this.#offers[subject] = offer;
    if (!this.#remark) this.dismiss();
  }

  dismiss() {
    this.#replace(null);
  }

  /** Moves the notice if cards have moved under it. */
  avoidCards = () => {
    if (!this.#shown) return;
    const { room } = this.#board;
    // Large print may have made it bigger than it was when it was placed.
    const { offsetWidth: width, offsetHeight: height } = this.#element;
    const box = this.#box && { ...this.#box, width, height };
    const isInTheWay = box && !isFree(box, this.#board.takenBoxes(), room);
    if (isInTheWay || this.#element.matches(".over-bar")) this.#place();
  };

  /** @param {{text: string, near?: Point} | null} remark */
  #replace(remark) {
    clearTimeout(this.#timer);
    const [subject = "", status = ""] = Object.entries(this.#statuses).find(([, is]) => is) ?? [];
    const text = remark?.text ?? status;
    const isSame = !remark && !this.#remark && text === this.#shown;
    [this.#remark, this.#shown] = [remark, text];
    if (isSame) return;
    this.#element.classList.remove("touched");
    this.#element.replaceChildren(...withCardSigns(text));
    const offer = !remark && this.#offers[subject];
    if (offer) {
      const button = Object.assign(element("button", offer.label), { className: "button primary" });
      button.addEventListener("click", (event) => this.#offers[subject]?.act(event));
      this.#element.append(" ", button);
    }
    this.#place();
  }

  /** Places the notice on the nearest free area, else over the status bar, else in a row of its own. */
  #place() {
    const { classList, style } = this.#element;
    const board = this.#board;
    if (classList.contains("in-row")) {
      classList.remove("in-row");
      board.refit();
    }
    classList.remove("over-bar");
    this.#box = null;
    if (!this.#shown) return;
    const near = this.#remark?.near ?? { x: board.room.width / 2, y: board.room.height };
    const taken = board.takenBoxes();
    let best;
    for (const ems of WIDTHS) {
      const maxWidth = `min(${ems}em, 100% - 8px)`;
      style.maxWidth = maxWidth;
      const { offsetWidth: width, offsetHeight: height, scrollWidth, clientWidth } = this.#element;
      if (scrollWidth > clientWidth) break;
      const box = nearestFree({ width, height }, near, taken, board.room);
      if (box && (!best || box.distance < best.box.distance - WORTH_NARROWING))
        best = { box, maxWidth };
    }
    this.#box = best?.box ?? null;
    style.maxWidth = best?.maxWidth ?? "";
    style.transform = best ? `translate(${best.box.x}px, ${best.box.y}px)` : "";
    // A lasting status must not hide the clock.
    if (best || (this.#remark && this.#fitsOverBar())) return;
    classList.add("in-row");
    board.refit();
  }

  #fitsOverBar() {
    const element = this.#element;
    element.classList.add("over-bar");
    const own = element.getBoundingClientRect();
    const felt = this.#board.element.getBoundingClientRect();
    const firstCard = felt.top + Math.min(...this.#board.takenBoxes().map(({ y }) => y));
    const isClear =
      own.bottom <= firstCard || (own.left >= felt.right && own.bottom <= felt.bottom);
    return element.classList.toggle(
      "over-bar",
      isClear && element.scrollWidth <= element.clientWidth,
    );
  }
}
