/** The rules of the clearing family: Pyramid, TriPeaks and Golf. */

/** @import { Position } from "./position.js" */
/** @import { Clearing } from "./variant.js" */
import { KING, rank, UNKNOWN } from "./cards.js";
import { pairMove, parseMove, transferMove } from "./moves.js";
import { isHidden, topCard, transfer, turnUp } from "./position.js";
import { showTop } from "./stock.js";

/** @typedef {Position<Clearing>} ClearingPosition */

/** @param {ClearingPosition} position */
export function isWon({ variant, piles }) {
  return variant.tableau.every((name) => !piles[name].length);
}

/** Every move that could be legal, stock and waste turns aside. @param {ClearingPosition} position */
export function* candidates(position) {
  const free = position.variant.piles.filter((name) => !liftRefusal(position, name, 1));
  for (const [n, name] of free.entries()) {
    if (position.variant.play === "pairs") {
      yield transferMove(name, "f");
      yield* free.slice(n + 1).map((other) => pairMove(name, other));
    } else if (name[0] === "t") {
      yield transferMove(name, "w");
    }
  }
}

/** @param {ClearingPosition} position @param {string} move @returns {string | null} */
export function refusal(position, move) {
  const { source, target, count, isPair } = parseMove(move);
  const taken = isPair ? [source, target] : [source];
  const isPairing = position.variant.play === "pairs";
  const exists = isPairing
    ? isPair || target === "f"
    : !isPair && source[0] === "t" && target === "w";
  if (!exists || taken.some((name) => name === "f" || !(name in position.piles))) {
    return "no_such_move";
  }
  if (source === target) return "same_pile";
  if (count > 1) return "one_card";
  const fault = taken.map((name) => liftRefusal(position, name, 1)).find(Boolean);
  if (fault) return fault;
  const total = taken.reduce((sum, name) => sum + rank(topCard(position, name) ?? UNKNOWN), 0);
  if (!isPairing) return wasteRefusal(position, total);
  if (total === KING) return null;
  return isPair ? "not_thirteen" : "not_a_king";
}

/** @param {ClearingPosition} position @param {string} move @returns {ClearingPosition} */
export function apply(position, move) {
  const { source, target, isPair } = parseMove(move);
  const moved = isPair
    ? transfer(transfer(position, source, "f"), target, "f")
    : transfer(position, source, target);
  const free = moved.variant.tableau.filter((name) => !isCovered(moved, name));
  const tops = free.flatMap((name) => moved.piles[name].slice(-1));
  return showTop(turnUp(moved, tops));
}

/** Why the top cards cannot be picked up. @param {ClearingPosition} position @param {string} source @param {number} count */
export function liftRefusal(position, source, count) {
  const pile = position.piles[source];
  if (source === "f") return "no_take_back";
  if (!pile.length) return "too_few_cards";
  if (count > 1 || isCovered(position, source)) return "covered";
  return isHidden(position, pile[pile.length - 1]) ? "face_down" : null;
}

/** @param {ClearingPosition} position @param {string} name */
function isCovered({ variant, piles }, name) {
  return variant.covers[name]?.some((cover) => piles[cover].length) ?? false;
}

/** @param {ClearingPosition} position @param {number} number */
function wasteRefusal(position, number) {
  const top = topCard(position, "w");
  if (!top) return "waste_empty";
  if (top === UNKNOWN) return "face_down";
  const gap = Math.abs(rank(top) - number);
  return gap === 1 || (gap === KING - 1 && position.variant.wrap) ? null : "not_a_neighbour";
}
