/** A position: an immutable value that says where every card lies. */

/** @import { Variant } from "./variant.js" */
import { UNKNOWN } from "./cards.js";

/**
 * Piles hold places in the deck, so twin cards differ and a face may be unknown.
 * @template {Variant} [V=Variant]
 * @typedef {object} Position
 * @property {V} variant
 * @property {readonly string[]} deck
 * @property {Readonly<Record<string, readonly number[]>>} piles
 * @property {ReadonlySet<number>} faceDown
 * @property {number} redeals
 * @property {boolean} [isOpen] the player may read the face-down cards, as in a puzzle
 */

/** @param {Position} position @param {string} pile @returns {string | undefined} */
export function topCard({ deck, piles }, pile) {
  return deck[piles[pile][piles[pile].length - 1]];
}

/** @param {Position} position @param {number} at */
export function isHidden(position, at) {
  return position.faceDown.has(at) || position.deck[at] === UNKNOWN;
}

/** Where a card lies, and how many cards go with it. @param {Position} position @param {number} at */
export function locate({ piles, variant }, at) {
  const pile = /** @type {string} */ (variant.piles.find((name) => piles[name].includes(at)));
  return { pile, count: piles[pile].length - piles[pile].indexOf(at) };
}

/**
 * Moves the top cards as they lie, whatever the rules say.
 * @template {Position} P
 * @param {P} position
 * @param {string} source
 * @param {string} target
 * @returns {P}
 */
export function transfer(position, source, target, count = 1) {
  const piles = { ...position.piles };
  piles[target] = [...piles[target], ...piles[source].slice(-count)];
  piles[source] = piles[source].slice(0, -count);
  return { ...position, piles };
}

/** @template {Position} P @param {P} position @param {readonly number[]} places @returns {P} */
export function turnUp(position, places) {
  if (!places.some((at) => position.faceDown.has(at))) return position;
  const faceDown = new Set(position.faceDown);
  for (const at of places) faceDown.delete(at);
  return { ...position, faceDown };
}
