/** Finds a win in a lesson's last position, which is small enough to search in the browser. */

/** @import { Position } from "../engine/position.js" */
import { isPointless } from "../engine/choices.js";
import { isWon, legalMoves, play } from "../engine/legality.js";
import { positionKey, rating } from "../engine/outlook.js";

const MOST_STEPS = 300;

/** The first move of a win, trying the best-looking positions first. @param {Position} start */
export function winningMove(start) {
  const seen = new Set([positionKey(start)]);
  /** @type {{position: Position, first: string | null, score: number}[]} */
  const open = [{ position: start, first: null, score: 0 }];
  for (let steps = 0; open.length && steps < MOST_STEPS; steps++) {
    const [{ position, first }] = open.sort((a, b) => b.score - a.score).splice(0, 1);
    for (const move of legalMoves(position).filter((each) => !isPointless(position, each))) {
      const after = play(position, move);
      if (isWon(after)) return first ?? move;
      if (seen.size < seen.add(positionKey(after)).size)
        open.push({ position: after, first: first ?? move, score: rating(after) });
    }
  }
  return null;
}
