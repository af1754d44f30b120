/** The rules of the building family: Penguin, Klondike, FreeCell, Spider and their kin. */

/** @import { Position } from "./position.js" */
/** @import { Building } from "./variant.js" */
import { ACE, isRed, KING, rank, rankBelow, suit, UNKNOWN } from "./cards.js";
import { DEAL_ROW, parseMove, transferMove } from "./moves.js";
import { isHidden, topCard, transfer, turnUp } from "./position.js";
import { showTop } from "./stock.js";
import { homesOf } from "./variant.js";

/** @typedef {Position<Building>} BuildingPosition */

/** The rank that starts a foundation. @param {BuildingPosition} position */
export function baseRank({ variant, deck }) {
  return variant.foundations === "beak" ? rank(deck[0]) : ACE;
}

/** How many cards lie under this one on its foundation. @param {BuildingPosition} position @param {string} card */
export function height(position, card) {
  return (rank(card) - baseRank(position) + KING) % KING;
}

/** The rank that ends a foundation. @param {BuildingPosition} position */
export const lastRank = (position) => rankBelow(baseRank(position));

/** @param {BuildingPosition} position */
export function isWon({ variant, piles }) {
  return (
    variant.foundationPiles.reduce((sum, name) => sum + piles[name].length, 0) === variant.size
  );
}

/** Every move that could be legal, stock and waste turns aside. @param {BuildingPosition} position */
export function* candidates(position) {
  const { variant, piles } = position;
  yield DEAL_ROW;
  for (const source of variant.piles) {
    if (source === "s" || !piles[source].length) continue;
    for (const target of ["f", ...variant.cellPiles]) yield transferMove(source, target);
    for (let count = 1; !liftRefusal(position, source, count); count++) {
      for (const target of variant.tableau) yield transferMove(source, target, count);
    }
  }
}

/** @param {BuildingPosition} position @param {string} move @returns {string | null} */
export function refusal(position, move) {
  if (move === DEAL_ROW) return dealRefusal(position);
  const { source, target, count, isPair } = parseMove(move);
  const { piles } = position;
  const isTarget = target === "f" || ("tc".includes(target[0]) && target in piles);
  if (isPair || source === "s" || !(source in piles) || !isTarget) return "no_such_move";
  if (source === target || (source[0] === "f" && target === "f")) return "same_pile";
  const fault = liftRefusal(position, source, count);
  if (fault) return fault;
  const card = position.deck[piles[source][piles[source].length - count]];
  if (target[0] === "t") return columnRefusal(position, card, target, count);
  if (count > 1) return "one_card";
  if (target === "f") return foundationRefusal(position, card);
  return piles[target].length ? "cell_taken" : null;
}

/** @param {BuildingPosition} position @param {string} move @returns {BuildingPosition} */
export function apply(position, move) {
  if (move === DEAL_ROW) {
    const columns = position.variant.tableau.slice(0, position.piles.s.length);
    const dealt = columns.reduce((next, column) => transfer(next, "s", column), position);
    return columns.reduce(settle, showTop(dealt));
  }
  const { source, target, count } = parseMove(move);
  const pile =
    (target === "f" && homeFor(position, topCard(position, source) ?? UNKNOWN)) || target;
  const columns = [source, target].filter((name) => name[0] === "t");
  return columns.reduce(settle, transfer(position, source, pile, count));
}

/**
 * Turns up the column's top card, and collects a finished sequence.
 * @param {BuildingPosition} before
 * @param {string} column
 * @returns {BuildingPosition}
 */
function settle(before, column) {
  const position = turnUp(before, before.piles[column].slice(-1));
  const { variant, deck } = position;
  const places = position.piles[column].slice(-KING);
  if (variant.foundations !== "sequences" || places.length < KING) return position;
  const isFinished = places.every(
    (at, n) =>
      !isHidden(position, at) &&
      rank(deck[at]) === KING - n &&
      suit(deck[at]) === suit(deck[places[0]]),
  );
  return isFinished ? settle(transfer(position, column, "f", KING), column) : position;
}

/** Whether `card` may lie on `parent`. @param {Building} variant @param {string} card @param {string} parent */
export function follows(variant, card, parent, build = variant.build) {
  if (rank(card) !== rankBelow(rank(parent)) || (rank(card) === KING && !variant.wrap))
    return false;
  if (build === "suit") return suit(card) === suit(parent);
  return build === "any" || isRed(suit(card)) !== isRed(suit(parent));
}

/** Why the top cards cannot be picked up. @param {BuildingPosition} position @param {string} source @param {number} count */
export function liftRefusal(position, source, count) {
  const { variant } = position;
  const pile = position.piles[source];
  if (source[0] === "f" && !variant.take_back) return "no_take_back";
  if (count > pile.length) return "too_few_cards";
  if (count > 1 && (source[0] !== "t" || variant.lift === "single")) return "one_card";
  const lifted = pile.slice(-count);
  if (lifted.some((at) => isHidden(position, at))) return "face_down";
  if (variant.lift === "group") return null;
  if (firstBreak(position, lifted) < 0) return null;
  return liftedBuild(variant) === "suit" ? "not_a_suit_sequence" : "not_a_sequence";
}

/** @param {Building} variant */
const liftedBuild = (variant) => (variant.lift === "suit_sequence" ? "suit" : variant.build);

/** Which of these cards first fails to follow the one under it, or -1. @param {BuildingPosition} position @param {readonly number[]} cards */
export function firstBreak({ variant, deck }, cards) {
  const build = liftedBuild(variant);
  return cards.findIndex(
    (at, n) => n > 0 && !follows(variant, deck[at], deck[cards[n - 1]], build),
  );
}

/** How many cards the free cells and columns can carry to this one. @param {BuildingPosition} position @param {string} target */
export function mostLifted({ variant, piles }, target) {
  /** @param {string[]} names */
  const empty = (names) => names.filter((name) => name !== target && !piles[name].length).length;
  const columns = variant.lift === "sequence_by_space" ? empty(variant.tableau) : 0;
  return (empty(variant.cellPiles) + 1) * 2 ** columns;
}

/** @param {BuildingPosition} position @param {string} card @param {string} target @param {number} count */
function columnRefusal(position, card, target, count) {
  const { variant } = position;
  const parent = topCard(position, target);
  if (parent === UNKNOWN) return "face_down";
  if (parent) {
    if (!follows(variant, card, parent)) return `build_${variant.build}`;
  } else if (variant.empty_column === "last_rank" && height(position, card) !== KING - 1) {
    return variant.foundations === "beak" ? "needs_last_rank" : "needs_king";
  }
  if (!variant.lift.startsWith("sequence_by") || count <= mostLifted(position, target)) return null;
  return variant.lift === "sequence_by_space" ? "no_room" : "too_few_cells";
}

/** @param {BuildingPosition} position @param {string} card */
function foundationRefusal(position, card) {
  if (position.variant.foundations === "sequences") return "whole_sequences";
  return homeFor(position, card) ? null : "foundation_order";
}

/** The first foundation that takes the card now. @param {BuildingPosition} position @param {string} card */
export function homeFor(position, card) {
  const homes = homesOf(position.variant, suit(card));
  return homes.find((name) => position.piles[name].length === height(position, card));
}

/** @param {BuildingPosition} position */
function dealRefusal({ variant, piles }) {
  if (variant.stock?.to !== "columns") return "no_such_move";
  if (!piles.s.length) return "stock_empty";
  if (variant.stock.fill_columns_first === false) return null;
  const sizes = variant.tableau.map((name) => piles[name].length);
  // With fewer cards than columns the gaps cannot be filled, so the deal is allowed.
  const canFill = sizes.reduce((sum, size) => sum + size) >= sizes.length;
  return canFill && sizes.includes(0) ? "fill_columns" : null;
}
