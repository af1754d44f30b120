/** Turning the stock and the waste, which both families do alike. */

/** @import { Position } from "./position.js" */
import { TURN_STOCK, TURN_WASTE } from "./moves.js";
import { turnUp } from "./position.js";

export const MOVES = [TURN_STOCK, TURN_WASTE];

/** @param {Position} position @param {string} move */
export function refusal(position, move) {
  const { variant, piles } = position;
  if (variant.stock?.to !== "waste") return "no_such_move";
  if (move === TURN_STOCK) return piles.s.length ? null : "stock_empty";
  if (piles.s.length) return "stock_not_empty";
  if (redealsLeft(position) < 1) return "no_pass_left";
  return piles.w.length ? null : "waste_empty";
}

/** @param {Position} position */
export function redealsLeft({ variant, redeals }) {
  return (variant.stock?.passes ?? Number.POSITIVE_INFINITY) - 1 - redeals;
}

/** @param {Position} position @param {string} move @returns {Position} */
export function apply(position, move) {
  const { s, w } = position.piles;
  if (move === TURN_STOCK) {
    const draw = position.variant.stock?.draw ?? 1;
    const turned = s.slice(-draw).reverse();
    const piles = { ...position.piles, s: s.slice(0, -draw), w: [...w, ...turned] };
    return showTop(turnUp({ ...position, piles }, turned));
  }
  return showTop({
    ...position,
    piles: { ...position.piles, s: [...w].reverse(), w: [] },
    faceDown: new Set([...position.faceDown, ...w]),
    redeals: position.redeals + 1,
  });
}

/** @template {Position} P @param {P} position @returns {P} */
export function showTop(position) {
  const isShown = position.variant.stock?.top_face_up;
  return isShown ? turnUp(position, position.piles.s.slice(-1)) : position;
}
