/** Sends a try at a rated puzzle, and shows the player's rating. */

/** @import { Judgement } from "./exercise.js" */
/** @import { Question } from "./puzzle-table.js" */
/** @import { Options } from "../net/api.js" */
import { postIdempotent } from "../net/api.js";
import { find, say } from "../site/text.js";

/**
 * @typedef {Question & {id: string, game: string, is_rated: boolean}} RatedPuzzle
 * @typedef {{puzzle: RatedPuzzle, me: {rating: number, is_provisional: boolean}}} Turn
 */

/** @param {Turn["me"] | null} me */
export function showRating(me) {
  find("#puzzle-rating").textContent = me ? `${me.rating}${me.is_provisional ? "?" : ""}` : "–";
}

/**
 * Null for an idle move.
 * @param {RatedPuzzle} puzzle @param {string | null} move @param {Options} [options]
 * @returns {Promise<(Judgement & {next: Turn, isSolved: boolean}) | null>}
 */
export async function sendTry({ id, game, is_rated }, move, options) {
  const reply = await postIdempotent(`puzzles/${game}/tries`, { puzzle: id, move }, options);
  if (reply.verdict === "idle") return null;
  const { solution, counted, next } = reply;
  const { change } = counted;
  showRating(next.me);
  // Another tab may have tried it first.
  const isThisTry = is_rated && counted.move === (move ?? "") && change !== null;
  return {
    solution,
    next,
    isSolved: counted.is_solved,
    score: isThisTry ? `${change < 0 ? "−" : "+"}${Math.abs(change)}` : "",
    note: is_rated && !isThisTry ? say("puzzle_tried_before") : "",
  };
}
