/** Measures a game's progress as a percentage, which reveals no card. */

/** @import { Position } from "./position.js" */
/** @import { Building } from "./variant.js" */
import { follows, lastRank } from "./building.js";
import { rank, suit } from "./cards.js";
import { deal } from "./dealing.js";
import { isBuilding, isWon } from "./legality.js";
import { isHidden } from "./position.js";

// In many games most cards go home only at the end, so the work before that counts too.
const [HOME, IN_ORDER, OFF_SUIT, FACE_UP] = [6, 5, 3, 1];

/** 0 at the deal, and 100 when won and only then. @param {Position} position */
export function progress(position) {
  if (isWon(position)) return 100;
  const dealt = shortfall(deal(position.variant, position.deck));
  return Math.max(0, Math.floor((100 * (dealt - shortfall(position))) / dealt));
}

/** The points that are still to be earned. @param {Position} position */
function shortfall(position) {
  const { variant, piles, deck } = position;
  /** @param {string[]} names */
  const cardsIn = (names) => names.reduce((sum, name) => sum + piles[name].length, 0);
  if (!isBuilding(position)) return cardsIn(variant.tableau);
  let earned = HOME * cardsIn(variant.foundationPiles) + FACE_UP * cardsIn(variant.cellPiles);
  for (const name of variant.tableau) {
    const shown = piles[name].filter((at) => !isHidden(position, at)).map((at) => deck[at]);
    for (const [n, card] of shown.entries()) {
      const startsColumn = shown.length === piles[name].length && rank(card) === lastRank(position);
      if (n > 0) earned += points(position.variant, card, shown[n - 1]);
      else earned += startsColumn ? IN_ORDER : FACE_UP;
    }
  }
  return HOME * variant.size - earned;
}

/** @param {Building} variant @param {string} card @param {string} parent */
function points(variant, card, parent) {
  if (!follows(variant, card, parent)) return FACE_UP;
  return variant.build === "any" && suit(card) !== suit(parent) ? OFF_SUIT : IN_ORDER;
}
