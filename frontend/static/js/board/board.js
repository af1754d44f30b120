/** Draws piles of cards. It knows no rules: it is handed piles and told what to mark. */

/** @import { Arrangement, Point, Shape } from "./arrangement.js" */
/** @import { Piles, Spot } from "./placement.js" */
import { arrange } from "./arrangement.js";
import { paintMark } from "./card-art.js";
import { dropTarget, hitTest, placeCards } from "./placement.js";
import { FLIGHT_MS, reducedMotion, Sprite } from "./sprite.js";

/**
 * @typedef {object} View
 * @property {Piles} piles
 * @property {Record<string, string>} marks what an empty pile shows
 * @property {Record<string, string>} badges short notes on piles, such as the stock's size
 * @property {number} [beak] a card to point out
 *
 * @typedef {{targets?: string[], selected?: number[], related?: number}} Highlight
 */

const LARGE_CARD = 76;
const DEAL_MS = 320;

export class Board {
  /** @type {Map<number, Sprite>} */
  sprites = new Map();
  /** @type {Map<number, Spot>} */
  spots = new Map();
  /** @type {Arrangement} */
  arrangement;
  /** @type {View} */
  view = { piles: {}, marks: {}, badges: {} };
  /** @type {Map<string, {slot: HTMLElement, badge: HTMLElement}>} */
  #fixtures = new Map();
  /** @type {Set<number>} */
  #held = new Set();
  #isLeftHanded = false;
  #look = { isLarge: false, localLetters: false };
  /** @type {Element | undefined} */
  #ringed;
  /** @type {Element[]} */
  #lit = [];
  #landing = { at: 0, timer: 0 };

  /** @param {HTMLElement} element @param {Shape} shape */
  constructor(element, shape) {
    this.element = element;
    this.shape = shape;
    element.classList.toggle("clearing", shape.places !== null);
    for (const pile of [...shape.foundations, ...shape.stock, ...shape.cells, ...shape.tableau]) {
      const [slot, badge] = ["slot", "badge"].map((className) =>
        element.appendChild(Object.assign(document.createElement("div"), { className })),
      );
      slot.dataset.pile = pile;
      badge.ariaHidden = "true";
      this.#fixtures.set(pile, { slot, badge });
    }
    this.arrangement = this.#rearrange();
    new ResizeObserver(() => element.clientWidth && this.#rearrange()).observe(element);
  }

  /** @param {{leftHanded: boolean, localLetters: boolean}} style */
  restyle({ leftHanded, localLetters }) {
    this.#isLeftHanded = leftHanded;
    this.#look = { ...this.#look, localLetters };
    for (const { slot } of this.#fixtures.values()) delete slot.dataset.mark;
    this.#rearrange();
    this.show(this.view, null);
  }

  /** @param {View} view @param {Map<number, number> | null} [delays] by card; null for no animation */
  show(view, delays = new Map()) {
    const { beak } = this.view;
    this.view = view;
    this.spots = placeCards(this.shape, this.arrangement, view.piles, this.#isLeftHanded);
    const isLarge = this.arrangement.card.width >= LARGE_CARD;
    if (isLarge !== this.#look.isLarge) this.#look = { ...this.#look, isLarge };
    for (const card of Object.values(view.piles).flat()) {
      const sprite = this.#sprite(card.id);
      sprite.paint(card, this.#look);
      if ([view.beak, beak].includes(card.id))
        sprite.element.classList.toggle("beak", card.id === view.beak);
      if (this.#held.has(card.id)) continue;
      const spot = /** @type {Spot} */ (this.spots.get(card.id));
      sprite.moveTo(spot, delays && !reducedMotion.matches ? (delays.get(card.id) ?? 0) : null);
    }
    if (delays) this.#settleAfter(Math.max(0, ...delays.values()) + FLIGHT_MS);
    for (const [pile, { slot, badge }] of this.#fixtures) {
      const mark = view.marks[pile] ?? "";
      if (slot.dataset.mark !== mark) paintMark(slot, mark, this.#look.localLetters);
      slot.dataset.mark = mark;
      const note = view.badges[pile] ?? "";
      if (badge.textContent !== note) badge.textContent = note;
    }
  }

  /** Shows an opening position, dealing the tableau out. It can be played meanwhile. @param {View} view */
  deal(view) {
    this.#held.clear();
    this.#rearrange();
    this.show(view, null);
    const piles = [...this.shape.tableau, ...this.shape.foundations].map(
      (pile) => view.piles[pile],
    );
    // Row by row, so that no card lands before the one under it.
    const rows = piles.flatMap((cards) => cards.map(({ id }, row) => ({ id, row })));
    const dealt = rows.sort((a, b) => a.row - b.row).map(({ id }) => id);
    const { slots, card, bottom } = this.arrangement;
    const hand = slots.s ?? { x: (this.element.clientWidth - card.width) / 2, y: bottom };
    for (const id of dealt) this.#sprite(id).jumpTo(hand);
    this.element.getBoundingClientRect(); // so that the flights start from the hand
    const delays = new Map(dealt.map((id, n) => [id, (n * DEAL_MS) / dealt.length]));
    this.show(view, delays);
    for (const [id, sprite] of this.sprites) sprite.drawAfter(delays.get(id) ?? 0);
  }

  /** @param {Highlight} highlight */
  highlight({ targets = [], selected = [], related }) {
    /** @param {number | undefined} id */
    const card = (id) => this.sprites.get(id ?? -1)?.element;
    for (const element of this.#lit.splice(0))
      element.classList.remove("target", "selected", "related");
    /** @param {Element | undefined} element @param {string} name */
    const light = (element, name) =>
      element && this.#lit.push(element) && element.classList.add(name);
    for (const pile of targets)
      light(card(this.view.piles[pile]?.at(-1)?.id) ?? this.#fixtures.get(pile)?.slot, "target");
    for (const id of selected) light(card(id), "selected");
    light(card(related), "related");
  }

  /** Shows where the keyboard is. @param {{pile: string, id?: number} | null} stop */
  ring(stop) {
    this.#ringed?.classList.remove("focused");
    const card = this.sprites.get(stop?.id ?? -1)?.element;
    this.#ringed = card ?? this.#fixtures.get(stop?.pile ?? "")?.slot;
    this.#ringed?.classList.add("focused");
  }

  /** A card and those on top of it. @param {number} id */
  stackFrom(id) {
    const cards = this.view.piles[this.spots.get(id)?.pile ?? ""] ?? [];
    return cards.slice(cards.findIndex((card) => card.id === id)).map((card) => card.id);
  }

  /** @param {number[]} ids @param {Point} offset */
  hold(ids, offset) {
    const pile = this.view.piles[this.spots.get(ids[0])?.pile ?? ""];
    const beneath = pile[pile.length - ids.length - 1];
    if (beneath) this.#sprite(beneath.id).uncover();
    for (const id of ids) {
      this.#held.add(id);
      this.#sprite(id).hold(offset);
    }
  }

  /** Lets go of the held cards. They stay where they are until the next `show`. */
  release() {
    this.#held.clear();
  }

  /** @param {Point} point */
  hitTest(point) {
    return hitTest(this.arrangement, this.spots, point);
  }

  /** @param {number} id @param {Point} offset from the card's place @param {string[]} targets */
  dropTarget(id, offset, targets) {
    const { x, y, pile } = /** @type {Spot} */ (this.spots.get(id));
    const corner = { x: x + offset.x, y: y + offset.y };
    return dropTarget(this.shape, this.arrangement, corner, pile, targets);
  }

  /** @param {number} id */
  shake(id) {
    for (const each of this.stackFrom(id)) this.#sprite(each).shake();
  }

  /** @param {number} id */
  #sprite(id) {
    let sprite = this.sprites.get(id);
    if (!sprite) {
      sprite = new Sprite(id);
      this.sprites.set(id, sprite);
      this.element.append(sprite.element);
    }
    return sprite;
  }

  /** Or later, if cards of an earlier move are still to land. @param {number} ms */
  #settleAfter(ms) {
    const at = performance.now() + ms;
    if (at < this.#landing.at) return;
    clearTimeout(this.#landing.timer);
    const settle = () => {
      for (const sprite of this.sprites.values()) sprite.settle();
    };
    this.#landing = { at, timer: setTimeout(settle, ms) };
  }

  #rearrange() {
    const { clientWidth: width, clientHeight: height, style } = this.element;
    const arrangement = arrange(this.shape, { width, height }, this.#isLeftHanded);
    if (JSON.stringify(arrangement) === JSON.stringify(this.arrangement)) return arrangement;
    this.arrangement = arrangement;
    this.element.classList.toggle("stock-aside", arrangement.fansDown);
    style.setProperty("--card-width", `${arrangement.card.width}px`);
    style.setProperty("--card-height", `${arrangement.card.height}px`);
    for (const [pile, { slot, badge }] of this.#fixtures) {
      const { x, y } = arrangement.slots[pile];
      slot.style.transform = badge.style.transform = `translate(${x}px, ${y}px)`;
    }
    this.show(this.view, null);
    return arrangement;
  }
}
