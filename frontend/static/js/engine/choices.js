/** Finds the legal targets of a card, and chooses one for a tap. */

/** @import { BuildingPosition } from "./building.js" */
/** @import { Position } from "./position.js" */
import { follows, homeFor } from "./building.js";
import { suit, UNKNOWN } from "./cards.js";
import { isBuilding, refusal } from "./legality.js";
import { DEAL_ROW, pairMove, parseMove, TURN_STOCK, TURN_WASTE, transferMove } from "./moves.js";
import { isHidden, locate, topCard } from "./position.js";

/** @param {Position} position */
export const isPairing = ({ variant }) => variant.family === "clearing" && variant.play === "pairs";

/** The move meant by putting a card on a pile, legal or not. @param {Position} position @param {number} at @param {string} target */
export function moveOnto(position, at, target) {
  const { pile, count } = locate(position, at);
  if (target[0] === "f") return transferMove(pile, "f", count);
  if (!isPairing(position)) return transferMove(pile, target, count);
  const pair = pairMove(pile, target);
  return pile === "s" && target === "w" && refusal(position, pair) ? TURN_STOCK : pair;
}

/** The piles that take this card. @param {Position} position @param {number} at */
export function targetsOf(position, at) {
  const home = ["f", isBuilding(position) && homeFor(position, position.deck[at])];
  return position.variant.piles.filter(
    (target) =>
      (target[0] !== "f" || home.includes(target)) &&
      (target !== "s" || isPairing(position)) &&
      !refusal(position, moveOnto(position, at, target)),
  );
}

/** What a tap on the stock means, legal or not. @param {Position} position */
export function stockMove({ variant, piles }) {
  if (variant.stock?.to === "columns") return DEAL_ROW;
  return piles.s.length ? TURN_STOCK : TURN_WASTE;
}

/** Whether a move changes nothing: cell to cell, or a whole column to an empty one. @param {Position} position @param {string} move */
export function isPointless({ piles }, move) {
  const { source, target, count } = parseMove(move);
  if (source[0] !== target[0] || move.includes("+")) return false;
  return source[0] === "c" || (piles[source].length === count && !piles[target].length);
}

/** How many different places a card has. The empty cells are one, and so are the empty columns. @param {Position} position @param {number} at */
export function placesOf(position, at) {
  if (!isBuilding(position)) return 1;
  const useful = targetsOf(position, at).filter(
    (target) => !isPointless(position, moveOnto(position, at, target)),
  );
  return new Set(useful.map((target) => (position.piles[target].length ? target : target[0]))).size;
}

/** The best place for a tapped card. A pair takes two taps. @param {Position} position @param {number} at */
export function tapMove(position, at) {
  const moves = targetsOf(position, at).map((target) => moveOnto(position, at, target));
  if (!isBuilding(position))
    return moves.find((move) => !move.includes("+") && move !== TURN_STOCK);
  const useful = moves.filter((move) => !isPointless(position, move));
  return useful.sort((a, b) => merit(position, at, b) - merit(position, at, a))[0];
}

/** Scores a target. Best first: foundation, own suit, other suit, empty column, cell. @param {BuildingPosition} position @param {number} at @param {string} move */
function merit(position, at, move) {
  const { source, target } = parseMove(move);
  if (target === "f") return 5;
  if (target[0] === "c") return 0;
  const parent = topCard(position, target) ?? UNKNOWN;
  const kind = parent === UNKNOWN ? 1 : suit(parent) === suit(position.deck[at]) ? 3 : 2;
  // Among equals the next one to the right, so that tapping again tries each in turn.
  const { tableau } = position.variant;
  const steps =
    (tableau.indexOf(target) - tableau.indexOf(source) + tableau.length) % tableau.length;
  return kind - steps / (tableau.length + 1);
}

/** The visible card that can go on this one, in games that build in suit. @param {Position} position @param {number} at */
export function childOf(position, at) {
  if (!isBuilding(position) || position.variant.build !== "suit") return undefined;
  const { variant, deck } = position;
  return [...deck.keys()].find(
    (child) =>
      !isHidden(position, child) &&
      follows(variant, deck[child], deck[at]) &&
      locate(position, child).pile[0] !== "f",
  );
}
