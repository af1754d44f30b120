/** Lists the cards that a puzzle's piles hide: the stock, the waste and those that lie face down. */

/** @import { Position } from "../engine/position.js" */
import { isPairing } from "../engine/choices.js";
import { element, find, say } from "../site/text.js";
import { pileName, sign, withCardSigns } from "../table/speech.js";

export class StockStrip {
  #element;
  #cards;

  /** @param {HTMLElement} strip @param {HTMLElement} table */
  constructor(strip, table) {
    this.#element = strip;
    this.#cards = find(".cards", strip);
    const makeRoom = () => table.style.setProperty("--strip", `${strip.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(strip);
  }

  reset() {
    this.#cards.style.minHeight = "";
  }

  /** @param {Position} [position] */
  show(position) {
    if (!position) return;
    const { variant, piles } = position;
    const dealt = variant.stock?.to === "columns" ? variant.tableau.length : variant.stock?.draw;
    // Where a card is played on the waste, those under it never come back.
    const isWasteDead = variant.family === "clearing" && !isPairing(position);
    this.#cards.replaceChildren(
      ...listed(position, "stock", piles.s ?? [], dealt ?? 1),
      ...listed(position, "waste", isWasteDead ? [] : (piles.w ?? []), 1),
    );
    // It never shrinks while a line is played out, or the cards would change size.
    this.#cards.style.minHeight = `${this.#cards.offsetHeight}px`;
    this.#element.classList.toggle("is-empty", !this.#cards.offsetHeight);
    this.#element.tabIndex = this.#element.scrollHeight > this.#element.clientHeight ? 0 : -1;
    find("#face-down").replaceChildren(...faceDownLines(position));
  }

  /** @param {number[]} cards */
  light(cards) {
    for (const card of this.#cards.querySelectorAll("[data-at]"))
      card.classList.toggle("lit", cards.includes(Number(card.getAttribute("data-at"))));
  }
}

/** @param {Position} position @param {number} at */
function signOf({ deck }, at) {
  const card = /** @type {HTMLElement} */ (withCardSigns(sign(deck[at]))[0]);
  card.dataset.at = String(at);
  return card;
}

/**
 * A pile's name and its cards from the top, in groups of as many as are dealt at once.
 * @param {Position} position @param {"stock" | "waste"} name @param {readonly number[]} pile @param {number} size
 */
function listed(position, name, pile, size) {
  if (!pile.length) return [];
  const label = Object.assign(element("span", say(`strip_${name}`)), { className: "label" });
  label.append(Object.assign(element("span", ` ${say("strip_order")}`), { className: "unseen" }));
  const cards = [...pile].reverse().map((at) => signOf(position, at));
  const row = Object.assign(element("span"), { className: "pile" });
  row.classList.toggle("in-rows", size === position.variant.tableau.length);
  row.append(label, ...(size === 1 ? cards : inGroups(cards, size)));
  return [row];
}

/** @param {HTMLElement[]} cards @param {number} size */
function inGroups(cards, size) {
  return Array.from({ length: Math.ceil(cards.length / size) }, (_, n) => {
    const group = Object.assign(element("span"), { className: "group" });
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", say("strip_group", { number: n + 1 }));
    group.append(...cards.slice(n * size, (n + 1) * size));
    return group;
  });
}

/** For screen readers. Others see these cards on the table. @param {Position} position */
function faceDownLines(position) {
  return position.variant.tableau.flatMap((pile) => {
    const cards = position.piles[pile].filter((at) => position.faceDown.has(at)).reverse();
    if (!cards.length) return [];
    const line = element("p", say("face_down_in", { pile: pileName(position, pile) }));
    line.append(...cards.flatMap((at) => [" ", signOf(position, at)]));
    return [line];
  });
}
