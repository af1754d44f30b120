/** Moves and their notation: `t3-t5x4`, `w-f`, `t22+w`. A move is its text. */

/** @typedef {{source: string, target: string, count: number, isPair: boolean}} Parts */

export const TURN_STOCK = "s-w";
export const TURN_WASTE = "w-s";
export const DEAL_ROW = "s-t";

/** @param {string} move */
export const isStockMove = (move) => [TURN_STOCK, TURN_WASTE, DEAL_ROW].includes(move);

const NOTATION = /^([tc]\d+|f[CDHS]?\d?|[swt])([-+])([tc]\d+|f[CDHS]?\d?|[swt])(?:x(\d+))?$/;

/** @param {string} source @param {string} target */
export function transferMove(source, target, count = 1) {
  return `${source}-${target}${count > 1 ? `x${count}` : ""}`;
}

/** A pair has one spelling, whichever card came first. @param {string} one @param {string} other */
export function pairMove(one, other) {
  return [one, other].sort().join("+");
}

/** @param {string} move @returns {Parts} */
export function parseMove(move) {
  const match = NOTATION.exec(move);
  if (!match) throw new Error(`${move} is not a move`);
  const [, source, sign, target, count] = match;
  return { source, target, count: Number(count ?? 1), isPair: sign === "+" };
}
