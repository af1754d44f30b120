/** Arrows over the cards, which show moves without making them. */

/** @import { Point } from "./arrangement.js" */
/** @import { Board } from "./board.js" */

/** @typedef {{from: string, card?: number, to: string, tone: "good" | "bad"}} Arrow from a card, or else a pile */

const SVG = "http://www.w3.org/2000/svg";

export class Arrows {
  /** @type {Arrow[]} */
  #arrows = [];
  #layer = document.createElementNS(SVG, "svg");
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#layer.classList.add("arrows");
    this.#layer.ariaHidden = "true";
    board.element.append(this.#layer);
    // The board began to observe first, so its cards have their new places by then.
    new ResizeObserver(() => this.show(this.#arrows)).observe(board.element);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.#arrows = arrows;
    const girth = Math.max(3.5, this.#board.arrangement.card.width * 0.075);
    const shapes = arrows.map(({ from, card, to, tone }) => {
      const shape = document.createElementNS(SVG, "path");
      shape.classList.add(tone);
      const [tail, tip] = [this.#middle(from, card), this.#middle(to)];
      const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
      const angle = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
      const [neck, wing] = [Math.max(0, length - 4.2 * girth), 2.7 * girth];
      shape.setAttribute("transform", `translate(${tail.x} ${tail.y}) rotate(${angle})`);
      shape.setAttribute(
        "d",
        `M0 ${-girth}H${neck}V${-wing}L${length} 0 ${neck} ${wing}V${girth}H0a1 1 0 0 1 0 ${-2 * girth}`,
      );
      return shape;
    });
    this.#layer.replaceChildren(...shapes);
  }

  /** The middle of what shows of a card. @param {string} pile @param {number} [id] by default its top card @returns {Point} */
  #middle(pile, id) {
    const { spots, view, arrangement } = this.#board;
    const cards = view.piles[pile] ?? [];
    const index = id === undefined ? cards.length - 1 : cards.findIndex((card) => card.id === id);
    const { x, y } = spots.get(cards[index]?.id) ?? arrangement.slots[pile];
    const { width, height } = arrangement.card;
    const shown = (spots.get(cards[index + 1]?.id)?.y ?? y) - y || height;
    return { x: x + width * 0.62, y: y + shown * 0.58 };
  }
}
