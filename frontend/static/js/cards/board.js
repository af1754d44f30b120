/** Draws piles of cards, and highlights on them. It knows no rules. */

/** @import { Arrangement, Point, Shape, LayoutOptions } from "./arrangement.js" */
/** @import { Look, Mark } from "./card-art.js" */
/** @import { Box, Piles, Spot } from "./placement.js" */
import { arrange } from "./arrangement.js";
import { Arrows } from "./arrows.js";
import { paintMark } from "./card-art.js";
import { afterPaint, motion, reducedMotion } from "./motion.js";
import { dropTarget, hitTest, placeCards } from "./placement.js";
import { Sprite } from "./sprite.js";

/**
 * @typedef {object} View
 * @property {Piles} piles
 * @property {Record<string, Mark>} marks what an empty pile shows
 * @property {Record<string, string>} badges short notes on piles, such as the stock's size
 * @property {number} [beak] a card to point out
 *
 * @typedef {number | string} Subject a card, or a pile: its top card, or else its empty place
 * @typedef {"target" | "selected" | "related" | "meant" | "lit" | "landed"} Highlight a class in `cards.css`
 */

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
  room = { width: 0, height: 0 };
  /** @type {Map<string, {slot: HTMLElement, badge: HTMLElement, painted: string}>} */
  #pileElements = new Map();
  /** @type {Set<number>} */
  #held = new Set();
  #style = { leftHanded: false, pilesBelow: false, largePrint: false, localLetters: false };
  /** @type {Look} */
  #look = { width: 0, index: 0, largePrint: false, localLetters: false };
  /** @type {Element | undefined} */
  #focused;
  /** @type {Map<string, Element[]>} */
  #highlighted = new Map();
  #landing = { at: 0, timer: 0 };

  /** @param {HTMLElement} element @param {Shape} shape */
  constructor(element, shape) {
    this.element = element;
    this.shape = shape;
    element.classList.toggle("clearing", shape.places !== null);
    for (const pile of [...shape.foundations, ...shape.stock, ...shape.cells, ...shape.tableau]) {
      const [slot, badge] = ["slot", "badge"].map((className) => {
        const place = Object.assign(document.createElement("div"), { className });
        place.setAttribute("aria-hidden", "true");
        return element.appendChild(place);
      });
      slot.dataset.pile = pile;
      this.#pileElements.set(pile, { slot, badge, painted: "" });
    }
    this.arrows = new Arrows(this);
    this.arrangement = this.#rearrange();
    new ResizeObserver(() => this.refit()).observe(element);
  }

  /** Follows a change in the element's size. */
  refit() {
    if (this.element.clientWidth) this.#rearrange();
  }

  /** @param {LayoutOptions & {localLetters: boolean, slowMotion: boolean}} style */
  restyle({ leftHanded, pilesBelow, largePrint, localLetters, slowMotion }) {
    this.#style = { leftHanded, pilesBelow, largePrint, localLetters };
    motion.isSlow = slowMotion;
    this.element.style.setProperty("--flight", `${motion.flightMs}ms`);
    this.#rearrange();
  }

  /** @param {View} view @param {Map<number, number> | null} [delays] by card; null for no animation */
  show(view, delays = new Map()) {
    this.view = view;
    this.spots = placeCards(this.shape, this.arrangement, view.piles);
    for (const card of Object.values(view.piles).flat()) {
      const sprite = this.#sprite(card.id);
      sprite.paint(card, this.#look, card.id === view.beak);
      if (this.#held.has(card.id)) continue;
      const spot = /** @type {Spot} */ (this.spots.get(card.id));
      sprite.moveTo(spot, delays && !reducedMotion.matches ? (delays.get(card.id) ?? 0) : null);
    }
    if (delays) this.#settleAfter(Math.max(0, ...delays.values()) + motion.flightMs);
    if (delays) afterPaint(this.#paintPiles);
    else this.#paintPiles();
  }

  /** Draws the empty places and badges. New text forces a layout, so in play this runs after a paint. */
  #paintPiles = () => {
    const { marks, badges } = this.view;
    for (const [pile, place] of this.#pileElements) {
      const { slot, badge } = place;
      const mark = marks[pile] ?? {};
      const painting = Object.values(mark).join();
      if (place.painted !== painting) paintMark(slot, mark, this.#look);
      place.painted = painting;
      const note = badges[pile] ?? "";
      if (badge.textContent !== note) badge.textContent = note;
    }
  };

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
    const { slots, card } = this.arrangement;
    const start = slots.s ?? { x: (this.room.width - card.width) / 2, y: this.room.height };
    for (const id of dealt) this.#sprite(id).jumpTo(start);
    this.element.getBoundingClientRect(); // forces a layout, so that the flights begin there
    const delays = new Map(dealt.map((id, n) => [id, (n * motion.paced(DEAL_MS)) / dealt.length]));
    this.show(view, delays);
    for (const [id, sprite] of this.sprites) sprite.drawAfter(delays.get(id) ?? 0);
  }

  /** Replaces the highlights of each given kind. Other kinds stay. @param {Partial<Record<Highlight, Subject[]>>} highlights */
  highlight(highlights) {
    for (const [kind, subjects] of Object.entries(highlights)) {
      for (const element of this.#highlighted.get(kind) ?? []) element.classList.remove(kind);
      const elements = subjects.flatMap((subject) => {
        const card = this.sprites.get(this.#cardOf(subject) ?? -1)?.element;
        return card ?? this.#pileElements.get(String(subject))?.slot ?? [];
      });
      for (const element of elements) element.classList.add(kind);
      this.#highlighted.set(kind, elements);
    }
  }

  /** The centre of the visible part of a card or pile. @param {Subject} subject @returns {Point} */
  middleOf(subject) {
    const { width, height } = this.arrangement.card;
    const id = this.#cardOf(subject);
    const { x, y } = this.spots.get(id ?? -1) ?? this.arrangement.slots[subject];
    const next = id === undefined ? undefined : this.spots.get(this.stackFrom(id)[1]);
    return { x: x + width / 2, y: y + ((next?.y ?? y) - y || height) / 2 };
  }

  /** The areas covered by piles and arrows. @returns {Box[]} */
  takenBoxes() {
    const { slots, card } = this.arrangement;
    const piles = Object.entries(slots).flatMap(([pile, slot]) => {
      const corners = (this.view.piles[pile] ?? []).map(({ id }) => this.spots.get(id) ?? slot);
      if (!corners.length && this.shape.places?.[pile]) return [];
      const [xs, ys] = [[slot, ...corners].map(({ x }) => x), [slot, ...corners].map(({ y }) => y)];
      const [x, y] = [Math.min(...xs), Math.min(...ys)];
      const [width, height] = [Math.max(...xs) - x + card.width, Math.max(...ys) - y + card.height];
      return { x, y, width, height };
    });
    return [...piles, ...this.arrows.boxes];
  }

  /** @param {Subject} subject */
  #cardOf(subject) {
    return typeof subject === "number" ? subject : this.view.piles[subject]?.at(-1)?.id;
  }

  /** Draws the keyboard's focus ring. @param {{pile: string, id?: number} | null} stop */
  showFocus(stop) {
    this.#focused?.classList.remove("focused");
    const card = this.sprites.get(stop?.id ?? -1)?.element;
    this.#focused = card ?? this.#pileElements.get(stop?.pile ?? "")?.slot;
    this.#focused?.classList.add("focused");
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
    return hitTest(this.shape, this.arrangement, this.spots, point);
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

  /** Tells the sprites when the last card in flight has landed. @param {number} ms */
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
    this.room = { width, height };
    const arrangement = arrange(this.shape, this.room, this.#style);
    const { card, index, slots, fan } = arrangement;
    const { largePrint, localLetters } = this.#style;
    const look = { width: card.width, index, largePrint, localLetters };
    if (JSON.stringify([arrangement, look]) === JSON.stringify([this.arrangement, this.#look]))
      return arrangement;
    [this.arrangement, this.#look] = [arrangement, look];
    this.element.classList.toggle("stock-aside", fan === "down");
    style.setProperty("--card-width", `${card.width}px`);
    style.setProperty("--card-height", `${card.height}px`);
    for (const [pile, place] of this.#pileElements) {
      const { x, y } = slots[pile];
      place.slot.style.transform = `translate(${x}px, ${y}px)`;
      place.badge.style.transform = `translate(${x + card.width / 2}px, ${y + card.height}px) translate(-50%, -85%)`;
      place.painted = "stale";
    }
    this.show(this.view, null);
    this.arrows.redraw();
    return arrangement;
  }
}
