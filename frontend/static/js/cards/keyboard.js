/** Mirrors the table as a list of hidden buttons, for the keyboard and for screen readers. */

/** @import { Board } from "./board.js" */
import { afterPaint } from "./motion.js";

/**
 * @typedef {object} KeyHandler
 * @property {(pile: string, id?: number) => void} tap
 * @property {(pile: string, id?: number) => void} pick picks a card up, or puts the held one down
 * @property {() => void} letGo
 *
 * @typedef {{pile: string, id?: number, label: string}} Stop a card or an empty pile, in reading order
 */

export class Keyboard {
  /** @type {Stop[]} */
  #stops = [];
  #at = 0;
  /** Needed because after a reload `:focus-visible` matches any focus, also on a phone. */
  #isTyping = false;
  /** @type {(() => Stop[]) | null} */
  #waiting = null;
  #list = document.createElement("div");
  #board;
  #handler;

  /** @param {Board} board @param {KeyHandler} handler */
  constructor(board, handler) {
    this.#board = board;
    this.#handler = handler;
    this.#list.className = "unseen";
    board.element.append(this.#list);
    this.#list.addEventListener("keydown", (event) => this.#press(event));
    this.#list.addEventListener("focusin", ({ target }) => this.#arrive(target));
    this.#list.addEventListener("focusout", () => board.showFocus(null));
    addEventListener("keydown", () => this.#noteTyping(true), { capture: true });
    addEventListener("pointerdown", () => this.#noteTyping(false));
    // A screen reader sends a click, whichever key or gesture was used.
    this.#list.addEventListener("click", ({ target }) => {
      this.#arrive(target);
      handler.pick(this.#stop.pile, this.#stop.id);
    });
  }

  /** @param {boolean} isTyping */
  #noteTyping(isTyping) {
    this.#isTyping = isTyping;
    if (!isTyping) this.#board.showFocus(null);
  }

  get #stop() {
    return this.#stops[this.#at];
  }

  /** @param {() => Stop[]} stops asked for after the move is on the screen, or at the next key */
  show(stops) {
    this.#waiting = stops;
    afterPaint(() => this.#update());
  }

  /** Rebuilds the buttons. The focus stays on the same card, or else on the same pile. */
  #update() {
    const stops = this.#waiting?.();
    if (!stops) return;
    this.#waiting = null;
    const before = this.#stop ?? { pile: "t1" };
    const hasFocus = this.#list.contains(document.activeElement);
    this.#stops = stops;
    const buttons = this.#list.children;
    while (buttons.length > stops.length) this.#list.lastChild?.remove();
    stops.forEach(({ label }, n) => {
      const button =
        buttons[n] ??
        this.#list.appendChild(Object.assign(document.createElement("button"), { tabIndex: -1 }));
      if (button.getAttribute("aria-label") !== label) button.setAttribute("aria-label", label);
    });
    const same = stops.findIndex(({ pile, id }) => pile === before.pile && id === before.id);
    const top = this.#topOf(before.pile);
    this.#goTo(same >= 0 ? same : top >= 0 ? top : this.#at, hasFocus);
  }

  /** @param {string} [pile] by default, the one that last had the focus */
  focus(pile) {
    this.#update();
    const index = pile ? this.#topOf(pile) : this.#at;
    if (index >= 0) this.#goTo(index, true);
  }

  /** @param {string} pile */
  #topOf(pile) {
    return this.#stops.findLastIndex((stop) => stop.pile === pile);
  }

  /** @param {number} index @param {boolean} takesFocus */
  #goTo(index, takesFocus) {
    const buttons = /** @type {HTMLElement[]} */ ([...this.#list.children]);
    if (buttons[this.#at]) buttons[this.#at].tabIndex = -1;
    this.#at = Math.min(index, buttons.length - 1);
    const button = buttons[this.#at];
    button.tabIndex = 0;
    if (!takesFocus) return;
    button.focus({ preventScroll: true });
    this.#board.showFocus(this.#isTyping && button.matches(":focus-visible") ? this.#stop : null);
  }

  /** @param {EventTarget | null} button */
  #arrive(button) {
    this.#goTo(Array.prototype.indexOf.call(this.#list.children, button), true);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    this.#update();
    const { pile, id } = this.#stop;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#sideways(-1),
      ArrowRight: () => this.#sideways(1),
      ArrowUp: () => this.#upOrDown(-1),
      ArrowDown: () => this.#upOrDown(1),
      Enter: () => this.#handler.tap(pile, id),
      " ": () => this.#handler.pick(pile, id),
      Escape: () => this.#handler.letGo(),
    };
    if (!(event.key in actions) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  }

  /** Moves the focus to the next or previous pile in reading order, wrapping round. @param {number} step */
  #sideways(step) {
    const piles = this.#pilesInReadingOrder();
    this.focus(piles.at((piles.indexOf(this.#stop.pile) + step) % piles.length));
  }

  /** Moves the focus along a column, or from its end to the nearest pile in that direction. @param {number} step */
  #upOrDown(step) {
    if (this.#stops[this.#at + step]?.pile === this.#stop.pile)
      return this.#goTo(this.#at + step, true);
    const { slots } = this.#board.arrangement;
    const here = slots[this.#stop.pile];
    /** @param {string} pile */
    const distance = (pile) => Math.hypot(slots[pile].x - here.x, slots[pile].y - here.y);
    const beyond = this.#pilesInReadingOrder().filter(
      (pile) => (slots[pile].y - here.y) * step > 0,
    );
    this.focus(beyond.sort((a, b) => distance(a) - distance(b))[0]);
  }

  #pilesInReadingOrder() {
    const { slots } = this.#board.arrangement;
    const piles = [...new Set(this.#stops.map(({ pile }) => pile))];
    return piles.sort((a, b) => slots[a].y - slots[b].y || slots[a].x - slots[b].x);
  }
}
