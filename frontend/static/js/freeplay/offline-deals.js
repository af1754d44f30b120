/** Proved deals kept in the browser, so that a new game needs no connection. */

import { api } from "../net/api.js";
import { load, save } from "../net/storage.js";

/** @typedef {{id: number, game: string, deck: string, grade: number, par: number, number: number | null}} Deal */
/** @typedef {{fresh: Deal[], used: Deal[], usedIds: number[]}} Stock */

const GRADES = [1, 2, 3, 4, 5];
const EACH_GRADE = 6;
const FULL_ENOUGH = 24;
const USED_KEPT = 20;
const IDS_KEPT = 400;

/** @param {string} game @returns {Stock} */
const stockOf = (game) => load(`deals.${game}`) ?? { fresh: [], used: [], usedIds: [] };

/** @param {string} game @param {Stock} stock */
const keep = (game, stock) => save(`deals.${game}`, stock);

/** @param {string} game */
export const isLow = (game) => stockOf(game).fresh.length < FULL_ENOUGH;

/** @param {string} game @param {{canWait?: boolean}} [options] */
export async function refill(game, options) {
  const { fresh, usedIds } = stockOf(game);
  const wanted = GRADES.map((grade) =>
    Math.max(0, EACH_GRADE - fresh.filter((deal) => deal.grade === grade).length),
  );
  const without = [...usedIds, ...fresh.map(({ id }) => id)];
  /** @type {Deal[]} */
  const deals = await api(
    "POST",
    `free/${game}/deals`,
    { wanted, without },
    {
      ...options,
      isHarmlessTwice: true,
      player: "",
    },
  );
  const stock = stockOf(game); // another tab may have changed it meanwhile
  const known = new Set([...stock.usedIds, ...stock.fresh.map(({ id }) => id)]);
  keep(game, { ...stock, fresh: [...stock.fresh, ...deals.filter(({ id }) => !known.has(id))] });
}

/** @param {string} game @param {number} grade 0 for any */
export const hasFresh = (game, grade) =>
  stockOf(game).fresh.some((deal) => !grade || deal.grade === grade);

/**
 * A deal as near the grade as the stock has. When it has run out, the oldest used one.
 * @param {string} game @param {number} grade 0 for any
 * @returns {Deal | undefined}
 */
export function takeDeal(game, grade) {
  const { fresh, used, usedIds } = stockOf(game);
  const aim = grade || 0.5 + Math.random() * GRADES.length;
  const [deal = used[0]] = [...fresh].sort(
    (a, b) => Math.abs(a.grade - aim) - Math.abs(b.grade - aim),
  );
  if (!deal) return undefined;
  /** @param {Deal} other */
  const isOther = (other) => other.id !== deal.id;
  keep(game, {
    fresh: fresh.filter(isOther),
    used: [...used.filter(isOther), deal].slice(-USED_KEPT),
    usedIds: [...usedIds, deal.id].slice(-IDS_KEPT),
  });
  return deal;
}
