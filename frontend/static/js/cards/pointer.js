/** Turns mouse, pen and finger into taps and drops. */

/** @import { Point } from "./arrangement.js" */
/** @import { Board } from "./board.js" */
import { TIGHT_STRIP } from "./card-index.js";

/**
 * Receives the gestures, and says which cards can move.
 * @typedef {object} PointerHandler
 * @property {(id: number) => string[] | null} targets null if the card cannot be picked up
 * @property {(id: number | null) => void} hold
 * @property {(pile: string) => void} longPress a long press on this pile
 * @property {(pile: string, id?: number) => void} touch a tap
 * @property {(id: number, pile: string) => void} drop
 * @property {boolean} takesSlowTaps
 *
 * @typedef {{pile: string, id?: number, start: Point, began: number, reach: number, timer: number}} Press
 */

const DRAG_PIXELS = 4;
const TAP_PIXELS = 10;
// A press this short counts as a tap even if the finger slid this far.
const HURRIED_TAP = { pixels: 22, ms: 160 };
const FINGER_PIXELS = 7;
const HOLD_MS = 380;
const DOUBLE_CLICK_MS = 280;

export class Pointer {
  /** The press of each finger. Fast players tap with two thumbs. @type {Map<number, Press>} */
  #presses = new Map();
  /** @type {Press | null} */
  #holding = null;
  /** @type {Press | null} */
  #lastTap = null;
  /** The board's corner. It is measured once per gesture, since measuring forces a layout. */
  #origin = { x: 0, y: 0 };
  #board;
  #handler;

  /** @param {Board} board @param {PointerHandler} handler */
  constructor(board, handler) {
    this.#board = board;
    this.#handler = handler;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#end(event, true));
    element.addEventListener("pointercancel", (event) => this.#end(event, false));
    element.addEventListener("lostpointercapture", (event) => this.#end(event, false));
    // Browsers nudge a finger's tap towards the nearest thing that takes clicks, such as the way
    // out of the game. So the board takes clicks, and a touch on it makes none.
    element.addEventListener("click", () => {});
    element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // While the table is magnified, one finger on the felt moves the view.
    visualViewport?.addEventListener("resize", () =>
      element.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.05),
    );
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    return { x: clientX - this.#origin.x, y: clientY - this.#origin.y };
  }

  /** @param {Press} press @param {PointerEvent} event */
  #offset(press, event) {
    const { x, y } = this.#point(event);
    const offset = { x: x - press.start.x, y: y - press.start.y };
    press.reach = Math.max(press.reach, Math.hypot(offset.x, offset.y));
    return offset;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    this.#origin = this.#board.element.getBoundingClientRect();
    const start = this.#point(event);
    const hit = event.button === 0 && this.#aim(start);
    if (!hit) return;
    this.#board.element.setPointerCapture(event.pointerId);
    const press = { ...hit, start, began: event.timeStamp, reach: 0, timer: 0 };
    press.timer = setTimeout(() => {
      if (press.reach < TAP_PIXELS) this.#handler.longPress(press.pile);
      this.#pickUp(press);
    }, HOLD_MS);
    this.#presses.set(event.pointerId, press);
  }

  /** Finds the card under a finger. In a squeezed column, a nearby card that can move is preferred. @param {Point} point */
  #aim({ x, y }) {
    const hit = this.#board.hitTest({ x, y });
    const spot = this.#board.spots.get(hit?.id ?? -1);
    if (!spot || spot.strip > TIGHT_STRIP) return hit;
    const near = [0, -FINGER_PIXELS, FINGER_PIXELS].map((off) =>
      this.#board.hitTest({ x, y: y + off }),
    );
    return (
      near.find(
        (other) =>
          other?.pile === hit?.pile &&
          other?.id !== undefined &&
          this.#handler.targets(other.id)?.length,
      ) ?? hit
    );
  }

  /** @param {Press} press */
  #pickUp(press) {
    if (this.#holding || press.id === undefined || !this.#handler.targets(press.id)) return;
    this.#holding = press;
    this.#handler.hold(press.id);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#presses.get(event.pointerId);
    if (press?.id === undefined) return;
    const offset = this.#offset(press, event);
    if (press.reach < DRAG_PIXELS) return;
    this.#pickUp(press);
    if (this.#holding === press) this.#board.hold(this.#board.stackFrom(press.id), offset);
  }

  /** @param {PointerEvent} event @param {boolean} isLifted false if the system took the pointer */
  #end(event, isLifted) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    this.#presses.delete(event.pointerId);
    clearTimeout(press.timer);
    const wasHolding = this.#holding === press;
    if (wasHolding) {
      this.#holding = null;
      this.#board.release();
      this.#handler.hold(null);
    }
    const { view } = this.#board;
    if (isLifted) this.#report(press, event, wasHolding);
    if (wasHolding && this.#board.view === view) this.#board.show(view);
  }

  /** @param {Press} press @param {PointerEvent} event @param {boolean} wasHolding */
  #report(press, event, wasHolding) {
    const offset = this.#offset(press, event);
    const lasted = event.timeStamp - press.began;
    const isHurried = press.reach < HURRIED_TAP.pixels && lasted < HURRIED_TAP.ms;
    if (!wasHolding || press.id === undefined) {
      // A swipe that lifted no card counts as a tap: it turns the stock, or explains a stuck card.
      this.#tap(press, event);
    } else if (press.reach < TAP_PIXELS || isHurried) {
      // A long press only shows where the card can go.
      if (lasted < HOLD_MS || this.#handler.takesSlowTaps) this.#tap(press, event);
    } else {
      const pile = this.#board.dropTarget(press.id, offset, this.#handler.targets(press.id) ?? []);
      if (pile) this.#handler.drop(press.id, pile);
    }
  }

  /** Reports a tap, except the second of a double click, which would play the card underneath too. @param {Press} press @param {PointerEvent} event */
  #tap(press, event) {
    const last = this.#lastTap;
    const { tableau, places } = this.#board.shape;
    const isDoubleClick =
      event.pointerType === "mouse" &&
      !places &&
      tableau.includes(press.pile) &&
      last !== null &&
      press.began - last.began < DOUBLE_CLICK_MS &&
      Math.hypot(press.start.x - last.start.x, press.start.y - last.start.y) < DRAG_PIXELS;
    this.#lastTap = press;
    if (!isDoubleClick) this.#handler.touch(press.pile, press.id);
  }
}
