/** Finds foundation moves that can never lose the game. These are played automatically. */

/** @import { BuildingPosition } from "./building.js" */
/** @import { Position } from "./position.js" */
import { height } from "./building.js";
import { isRed, suit } from "./cards.js";
import { isBuilding, refusal } from "./legality.js";
import { transferMove } from "./moves.js";
import { homesOf } from "./variant.js";

/**
 * @param {Position} position
 * @param {ReadonlySet<number>} [takenBack] cards that the player took back from a foundation
 * @returns {string | undefined}
 */
export function safeMove(position, takenBack) {
  if (!isBuilding(position)) return undefined;
  const { variant, piles, deck } = position;
  // Taking a card from a waste that is turned in threes changes which cards come up next pass.
  const waste = piles.w && variant.stock?.draw === 1 ? ["w"] : [];
  const source = [...variant.tableau, ...variant.cellPiles, ...waste].find((name) => {
    const at = piles[name][piles[name].length - 1];
    const canGo = !refusal(position, transferMove(name, "f"));
    return canGo && !takenBack?.has(at) && isSafe(position, deck[at]);
  });
  return source && transferMove(source, "f");
}

/** Whether no card could still need to lie on this one. @param {BuildingPosition} position @param {string} card */
function isSafe(position, card) {
  const { variant, piles } = position;
  const level = height(position, card);
  // Where columns wrap, the last rank may need the first to lie on.
  if (level === 0) return !variant.wrap;
  return [...variant.suits].every((other) => {
    const home = Math.min(...homesOf(variant, other).map((name) => piles[name].length));
    // With several packs, the card's twin may need the same place on the foundation.
    if (other === suit(card)) return home >= level;
    if (variant.build === "suit") return true;
    if (variant.build === "any" || isRed(other) !== isRed(suit(card))) return home >= level;
    return !variant.take_back || home >= level - 2;
  });
}
