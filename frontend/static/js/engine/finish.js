/** Finds the remaining foundation moves of a game that is certain to be won. */

/** @import { Position } from "./position.js" */
import { isWon, play, refusal } from "./legality.js";
import { TURN_STOCK, TURN_WASTE, transferMove } from "./moves.js";

/** Whether every card of the stock can always be reached. @param {Position} position */
function canCycle({ variant }) {
  return variant.stock?.to === "waste" && variant.stock.draw === 1 && variant.stock.passes === null;
}

/**
 * The foundation moves that win from here, or null while the game still takes a decision.
 * @param {Position} start
 * @returns {string[] | null}
 */
export function finishingMoves(start) {
  if (start.faceDown.size > (canCycle(start) ? start.piles.s.length : 0)) {
    return isWon(start) ? [] : null;
  }
  const sources = start.variant.piles.filter((name) => name[0] !== "f");
  const homeward = sources.map((name) => transferMove(name, "f"));
  const moves = [];
  let position = start;
  let idleTurns = 0;
  while (!isWon(position)) {
    const { s, w } = position.piles;
    let move = homeward.find((candidate) => !refusal(position, candidate));
    if (move) idleTurns = 0;
    else if (canCycle(position) && idleTurns++ <= s.length + w.length) {
      move = s.length ? TURN_STOCK : TURN_WASTE;
    }
    if (!move || refusal(position, move)) return null;
    position = play(position, move);
    moves.push(move);
  }
  return moves;
}
