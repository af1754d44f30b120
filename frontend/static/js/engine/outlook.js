/** Searches without the solver: guesses a good move, and detects that no useful move is left. */

/** @import { Position } from "./position.js" */
import { follows } from "./building.js";
import { suit } from "./cards.js";
import { isPointless } from "./choices.js";
import { isBuilding, legalMoves, play } from "./legality.js";

const MOST_POSITIONS = 200;

/** The same for positions that differ only in the order of their columns or cells. @param {Position} position */
export function positionKey({ piles }) {
  const contents = Object.entries(piles).map(([name, pile]) => `${name[0]}${pile}`);
  return contents.sort().join(" ");
}

/** @param {Position} position @param {string} kinds the first letters of piles */
function cardsIn({ piles }, kinds) {
  const names = Object.keys(piles).filter((name) => kinds.includes(name[0]));
  return names.flatMap((name) => piles[name]);
}

/** @param {Position} position */
const buried = (position) =>
  cardsIn(position, "t").filter((at) => position.faceDown.has(at)).length;

/** The move to the best-looking position that the game has not been in. @param {readonly Position[]} positions the present one last */
export function guess(positions) {
  const position = positions[positions.length - 1];
  const visited = new Set(positions.map(positionKey));
  const outcomes = legalMoves(position).map((move) => ({ move, after: play(position, move) }));
  const fresh = outcomes.filter(({ after }) => !visited.has(positionKey(after)));
  return fresh.sort((a, b) => rating(b.after) - rating(a.after))[0]?.move ?? null;
}

/** How good a position looks at a glance. @param {Position} position */
export function rating(position) {
  let score = -6 * buried(position);
  if (!isBuilding(position)) return score - 10 * cardsIn(position, "t").length;
  const { variant, deck, piles, faceDown } = position;
  for (const column of variant.tableau.map((name) => piles[name])) {
    column.slice(1).forEach((at, n) => {
      const parent = column[n];
      if (faceDown.has(parent) || !follows(variant, deck[at], deck[parent])) score -= 3;
      else if (variant.build === "any" && suit(deck[at]) !== suit(deck[parent])) score -= 1;
    });
  }
  return score + 10 * cardsIn(position, "f").length - 4 * cardsIn(position, "csw").length;
}

/**
 * Whether no line from here moves a card to a foundation, turns one up or takes one from the stock.
 * It yields after each position, and answers false when there are too many to search.
 * @param {Position} start
 * @returns {Generator<void, boolean>}
 */
export function* isStuck(start) {
  // What a face-down stock holds must not be given away, unless the player has been through it.
  if (start.piles.s?.length && !(start.redeals > 0 && start.variant.stock?.passes === null)) {
    return false;
  }
  // Two free cells open more lines than can be tried.
  if (start.variant.cellPiles.filter((name) => !start.piles[name].length).length > 1) return false;
  /** @param {Position} position */
  const measures = (position) => [
    cardsIn(position, "f").length,
    -buried(position),
    -cardsIn(position, isBuilding(position) ? "sw" : "t").length,
  ];
  const before = measures(start);
  const seen = new Set([positionKey(start)]);
  const open = [start];
  for (const position of open) {
    for (const move of legalMoves(position).filter((each) => !isPointless(position, each))) {
      const after = play(position, move);
      if (measures(after).some((figure, n) => figure > before[n])) return false;
      if (seen.size < seen.add(positionKey(after)).size) open.push(after);
    }
    if (open.length > MOST_POSITIONS) return false;
    yield;
  }
  return true;
}
