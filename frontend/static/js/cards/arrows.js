/** Draws arrows over the cards, to show moves without making them. */

/** @import { Board } from "./board.js" */
/** @import { Box } from "./placement.js" */

/** @typedef {{from: string, card?: number, to: string, tone: "good" | "bad" | "hint"}} Arrow from a card, or else a pile */

const SVG = "http://www.w3.org/2000/svg";

const BOXES = 8;

export class Arrows {
  /** Small boxes along the arrows, which notices must not cover. @type {Box[]} */
  boxes = [];
  /** @type {Arrow[]} */
  #arrows = [];
  #layer = document.createElementNS(SVG, "svg");
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#layer.classList.add("arrows");
    this.#layer.setAttribute("aria-hidden", "true");
    board.element.append(this.#layer);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    if (!arrows.length && !this.#arrows.length) return;
    this.#arrows = arrows;
    this.redraw();
  }

  redraw() {
    this.boxes = [];
    this.#layer.replaceChildren(...this.#arrows.map((arrow) => this.#draw(arrow)));
  }

  /** @param {Arrow} arrow */
  #draw({ from, card, to, tone }) {
    const { width } = this.#board.arrangement.card;
    const thickness = Math.max(3.5, width * 0.07);
    const [tail, tip] = [this.#board.middleOf(card ?? from), this.#board.middleOf(to)];
    const [across, down] = [tip.x - tail.x, tip.y - tail.y];
    const span = Math.hypot(across, down);
    // The arrow is shortened, so that both cards stay legible. An upward arrow starts at its card's
    // top edge, or it would cross the rank and suit.
    const short = Math.min(width * 0.5, span * 0.22);
    const top = this.#board.spots.get(card ?? -1)?.y ?? tail.y;
    const toTop = -down > Math.abs(across) ? ((top - tail.y) * span) / down : 0;
    const start = Math.max(short, Math.min(toTop + thickness, span * 0.4));
    const end = span - short * 0.6;
    const [neck, wing] = [Math.max(start, end - 4.2 * thickness), 2.7 * thickness];
    const shape = document.createElementNS(SVG, "path");
    shape.classList.add(tone);
    const angle = (Math.atan2(down, across) * 180) / Math.PI;
    shape.setAttribute("transform", `translate(${tail.x} ${tail.y}) rotate(${angle})`);
    shape.setAttribute(
      "d",
      `M${start} ${-thickness}H${neck}V${-wing}L${end} 0 ${neck} ${wing}V${thickness}H${start}a1 1 0 0 1 0 ${-2 * thickness}`,
    );
    for (let n = 0; n < BOXES; n++) {
      const [width, height] = [Math.abs(across) / BOXES, Math.abs(down) / BOXES];
      const x = tail.x + (across * (n + 0.5)) / BOXES - width / 2;
      const y = tail.y + (down * (n + 0.5)) / BOXES - height / 2;
      this.boxes.push({ x, y, width, height });
    }
    return shape;
  }
}
