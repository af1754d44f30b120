/** Draws and animates one card's element. */

/** @import { Point } from "./arrangement.js" */
/** @import { Look } from "./card-art.js" */
/** @import { Card, Spot } from "./placement.js" */
import { fitFace, paintFace } from "./card-art.js";
import { TIGHT_STRIP } from "./card-index.js";
import { afterPaint, motion, reducedMotion } from "./motion.js";
import { WHOLE } from "./placement.js";

const LOOKS = /** @type {const} */ (["strip", "isCovered", "isFanned", "isBuried"]);
const IN_FLIGHT_Z = 200;
const HELD_Z = 600;

export class Sprite {
  element = document.createElement("div");
  /** @type {Spot | null} */
  #spot = null;
  #face = "";
  /** @type {Look | undefined} */
  #look;
  #isBeak = false;
  #painted = "";
  #fitted = "";
  /** @type {number[]} */
  #timers = [];
  /** @type {Animation | undefined} */
  #shaking;
  #isAway = false;
  /** True while a buried card must still be drawn, because it or the cards above it are in flight. */
  #isExposed = false;

  /** @param {number} id */
  constructor(id) {
    this.element.className = "card back";
    this.element.dataset.id = String(id);
  }

  /** @param {Card} card @param {Look} look @param {boolean} isBeak */
  paint({ face, isFaceUp, isSeenThrough = false }, look, isBeak) {
    this.element.classList.toggle("seen-through", isSeenThrough);
    const shown = (isFaceUp && face) || "";
    if (shown === this.#face && look === this.#look && isBeak === this.#isBeak) return;
    [this.#face, this.#look, this.#isBeak] = [shown, look, isBeak];
    this.element.classList.toggle("beak", isBeak);
    if (shown) this.element.dataset.card = shown;
    else delete this.element.dataset.card;
    if (this.#spot) afterPaint(this.#redraw);
  }

  /** Draws the face when the card is dealt. Drawing a whole pack at once would stall the page. @param {number} delay */
  drawAfter(delay) {
    const draw = () => {
      this.#redraw();
      this.element.classList.remove("turned");
    };
    if (delay && !reducedMotion.matches) setTimeout(draw, delay);
    else draw();
  }

  /** Updates the face. That is slow, so in play it runs after the move's first frame. */
  #redraw = () => {
    const { element } = this;
    const { classList } = element;
    const [spot, look] = [this.#spot, this.#look];
    if (!spot || !look) return;
    classList.toggle("covered", spot.isCovered);
    classList.toggle("tight", spot.strip <= TIGHT_STRIP);
    classList.toggle("fanned", spot.isFanned);
    classList.toggle("buried", spot.isBuried && !this.#isExposed);
    const painting = this.#face && JSON.stringify([this.#face, look, this.#isBeak]);
    if (painting !== this.#painted) {
      classList.toggle("turned", !this.#painted);
      classList.toggle("back", !painting);
      [this.#painted, this.#fitted] = [painting, ""];
      if (painting) paintFace(element, this.#face, look, this.#isBeak);
      else element.replaceChildren();
    }
    const fitting = `${spot.strip} ${spot.isFanned}`;
    if (painting && fitting !== this.#fitted) fitFace(element, this.#face, look, spot);
    this.#fitted = fitting;
  };

  /** @param {Spot} spot @param {number | null} delay before it flies there; null to be there at once */
  moveTo(spot, delay) {
    const before = this.#spot;
    const { classList, dataset } = this.element;
    this.#spot = spot;
    const travels = this.#isAway || spot.pile !== before?.pile;
    const sinks = spot.isBuried && delay !== null && this.#face && (travels || !before?.isBuried);
    if (sinks) this.#isExposed = true;
    if (sinks || (before && LOOKS.some((look) => spot[look] !== before[look])))
      afterPaint(this.#redraw);
    if (!travels && spot.x === before.x && spot.y === before.y && spot.z === before.z) return;

    dataset.pile = spot.pile;
    classList.remove("held");
    this.#isAway = false;
    this.#draw(spot, delay);
    if (delay === null || travels) this.#cancelTimers();
    if (delay !== null && travels) {
      this.#after(delay, () => this.#stack(IN_FLIGHT_Z + spot.z));
      this.#after(delay + motion.flightMs, () => this.#land());
    } else if (!this.#timers.length) {
      this.#land();
    }
  }

  /** Called when every card has landed. */
  settle() {
    if (!this.#isExposed) return;
    this.#isExposed = false;
    this.#redraw();
  }

  /** Follows the pointer, off its place by `offset`. @param {Point} offset */
  hold(offset) {
    const spot = /** @type {Spot} */ (this.#spot);
    this.element.classList.add("held");
    this.jumpTo({ x: spot.x + offset.x, y: spot.y + offset.y });
    this.#stack(HELD_Z + spot.z);
  }

  /** Shows its whole face, until the next `moveTo`. */
  uncover() {
    this.#spot &&= { ...this.#spot, strip: WHOLE, isCovered: false, isFanned: false };
    afterPaint(this.#redraw);
  }

  /** Puts the card at a point without animation, until the next `moveTo`. @param {Point} point */
  jumpTo(point) {
    this.#cancelTimers();
    this.#isAway = true;
    this.#draw(point, null);
  }

  shake() {
    const { transform } = this.element.style;
    const steps = [0, -5, 5, -3, 0].map((x) => ({ transform: `${transform} translate(${x}px)` }));
    if (!reducedMotion.matches) this.#shaking = this.element.animate(steps, 220);
  }

  /** @param {Point} point @param {number | null} delay */
  #draw({ x, y }, delay) {
    const { style } = this.element;
    this.#shaking?.cancel();
    style.transitionDuration = delay === null ? "0s" : "";
    style.transitionDelay = delay ? `${delay}ms` : "";
    style.transform = `translate(${x}px, ${y}px)`;
  }

  #land() {
    this.#timers = [];
    this.#stack(this.#spot?.z ?? 0);
  }

  /** @param {number} z */
  #stack(z) {
    this.element.style.zIndex = String(z);
  }

  /** @param {number} delay @param {() => void} action */
  #after(delay, action) {
    if (delay) this.#timers.push(setTimeout(action, delay));
    else action();
  }

  #cancelTimers() {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer);
  }
}
