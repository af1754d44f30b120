/** Legal moves and their effects, for a position of either family. */

/** @import { Position } from "./position.js" */
import * as building from "./building.js";
import * as clearing from "./clearing.js";
import * as stock from "./stock.js";

/**
 * @typedef {object} Family
 * @property {(position: any) => boolean} isWon
 * @property {(position: any) => Iterable<string>} candidates
 * @property {(position: any, move: string) => string | null} refusal
 * @property {(position: any, source: string, count: number) => string | null} liftRefusal
 * @property {(position: any, move: string) => Position} apply
 */

/** @param {Position} position @returns {Family} */
const family = (position) => (position.variant.family === "building" ? building : clearing);

/** @param {Position} position @returns {position is building.BuildingPosition} */
export const isBuilding = (position) => position.variant.family === "building";

/** @param {Position} position */
export const isWon = (position) => family(position).isWon(position);

/** The code of the rule that forbids the move, or null. @param {Position} position @param {string} move */
export function refusal(position, move) {
  if (isWon(position)) return "game_over";
  return (stock.MOVES.includes(move) ? stock : family(position)).refusal(position, move);
}

/** Why a pile's top cards cannot be picked up, or null. @param {Position} position @param {string} source @param {number} count */
export function liftRefusal(position, source, count) {
  return family(position).liftRefusal(position, source, count);
}

/** @param {Position} position */
export function legalMoves(position) {
  const moves = [...family(position).candidates(position), ...stock.MOVES];
  return moves.filter((move) => !refusal(position, move));
}

/** The position after a legal move. @param {Position} position @param {string} move */
export function play(position, move) {
  const code = refusal(position, move);
  if (code) throw new Error(`${move} is illegal: ${code}`);
  return (stock.MOVES.includes(move) ? stock : family(position)).apply(position, move);
}
