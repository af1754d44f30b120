/** Lays a deck out as the opening position. */

/** @import { Position } from "./position.js" */
/** @import { Variant } from "./variant.js" */
import { suit } from "./cards.js";
import { showTop } from "./stock.js";
import { hasBeak } from "./variant.js";

/** @param {Variant} variant @param {readonly string[]} deck @returns {Position} */
export function deal(variant, deck) {
  /** @type {Record<string, number[]>} */
  const piles = Object.fromEntries(variant.piles.map((name) => [name, []]));
  /** @type {number[]} */
  const undealt = [];
  deck.forEach((card, at) => {
    if (hasBeak(variant) && at > 0 && card[0] === deck[0][0]) piles[`f${suit(card)}`].push(at);
    else undealt.unshift(at);
  });

  const sizes =
    variant.family === "building" ? variant.columns : variant.tableau.map(() => variant.depth);
  for (let row = 0; row < Math.max(...sizes); row++) {
    variant.tableau.forEach((name, n) => {
      if (row < sizes[n]) piles[name].push(...undealt.splice(-1));
    });
  }
  if (variant.family === "building") {
    for (const name of variant.cellPiles.slice(0, variant.filled_cells ?? 0)) {
      piles[name] = undealt.splice(-1);
    }
  }
  if (variant.stock) {
    if (variant.stock.starts_waste) piles.w?.push(...undealt.splice(-1));
    piles.s = undealt;
  }

  const buried = variant.tableau.flatMap((name) => dealtFaceDown(variant, name, piles[name]));
  return showTop({ variant, deck, piles, faceDown: new Set([...undealt, ...buried]), redeals: 0 });
}

/** @param {Variant} variant @param {string} name @param {number[]} pile */
function dealtFaceDown(variant, name, pile) {
  if (variant.family === "building") {
    const count = variant.face_down?.[variant.tableau.indexOf(name)];
    return pile.slice(0, count ?? -(variant.face_up ?? 0));
  }
  if (!variant.covered_face_down) return [];
  return variant.covers[name].length ? pile : pile.slice(0, -1);
}
