/** One card's element: its face, its place and its flight there. */

/** @import { Point } from "./arrangement.js" */
/** @import { Card, Spot } from "./placement.js" */
import { paintFace } from "./card-art.js";

export const reducedMotion = matchMedia("(prefers-reduced-motion)");
export const FLIGHT_MS = 190;
const IN_FLIGHT_Z = 200;
const HELD_Z = 600;

export class Sprite {
  element = document.createElement("div");
  /** @type {Spot | null} */
  #spot = null;
  #painted = "";
  /** @type {number[]} */
  #timers = [];
  #isAway = false;

  /** @param {number} id */
  constructor(id) {
    this.element.className = "card back";
    this.element.dataset.id = String(id);
  }

  /** @param {Card} card @param {{isLarge: boolean, localLetters: boolean}} look */
  paint({ face, isFaceUp }, look) {
    const shown = isFaceUp ? face : null;
    const painting = shown ? `${shown} ${look.isLarge} ${look.localLetters}` : "";
    if (painting === this.#painted) return;
    const { element } = this;
    element.classList.toggle("turned", Boolean(shown) && !this.#painted && this.#spot !== null);
    element.classList.toggle("back", !shown);
    this.#painted = painting;
    if (shown) {
      paintFace(element, shown, look);
      element.dataset.card = shown;
    } else {
      element.replaceChildren();
      delete element.dataset.card;
    }
  }

  /** @param {Spot} spot @param {number | null} delay before it flies there; null to be there at once */
  moveTo(spot, delay) {
    const before = this.#spot;
    const { classList, style, dataset } = this.element;
    this.#spot = spot;
    if (spot.squeeze !== before?.squeeze) style.setProperty("--squeeze", spot.squeeze.toFixed(2));
    classList.toggle("covered", spot.isCovered);
    classList.toggle("fanned", spot.isFanned);
    classList.toggle("buried", spot.isBuried);
    const travels = this.#isAway || spot.pile !== before?.pile;
    if (!travels && spot.x === before.x && spot.y === before.y && spot.z === before.z) return;

    dataset.pile = spot.pile;
    classList.remove("held");
    this.#isAway = false;
    this.#draw(spot, delay);
    if (delay === null || travels) this.#cancelTimers();
    if (delay !== null && travels) {
      this.#after(delay, () => this.#stack(IN_FLIGHT_Z + spot.z));
      this.#after(delay + FLIGHT_MS, () => this.#land());
    } else if (!this.#timers.length) {
      this.#land();
    }
  }

  /** Follows the pointer, off its place by `offset`. @param {Point} offset */
  hold(offset) {
    const spot = /** @type {Spot} */ (this.#spot);
    this.element.classList.add("held");
    this.jumpTo({ x: spot.x + offset.x, y: spot.y + offset.y });
    this.#stack(HELD_Z + spot.z);
  }

  /** Leaves its place until the next `moveTo`. @param {Point} point */
  jumpTo(point) {
    this.#cancelTimers();
    this.#isAway = true;
    this.#draw(point, null);
  }

  shake() {
    const steps = [0, -5, 5, -3, 0].map((x) => ({ translate: `${x}px` }));
    if (!reducedMotion.matches) this.element.animate(steps, 220);
  }

  /** @param {Point} point @param {number | null} delay */
  #draw({ x, y }, delay) {
    const { style } = this.element;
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
