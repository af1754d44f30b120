/** Stores proved deals in the browser, so that a new game needs no connection. */

import { postIdempotent } from "../net/api.js";
import { load, save } from "../net/storage.js";

/** @typedef {{id: number, game: string, rules_digest?: string, deck: string, grade: number, par: number, number: number | null}} Deal */
/** @typedef {{fresh: Deal[], used: Deal[], usedIds: number[]}} StoredDeals */

const GRADES = [1, 2, 3, 4, 5];
const EACH_GRADE = 6;
const FULL_ENOUGH = 24;
const MOST_USED = 20;
const MOST_USED_IDS = 400;

/** @param {string} game @returns {StoredDeals} */
const storedDeals = (game) => load(`deals.${game}`) ?? { fresh: [], used: [], usedIds: [] };

/** @param {string} game @param {StoredDeals} stored */
const saveDeals = (game, stored) => save(`deals.${game}`, stored);

/** Forgets the deals that were proved under other rules. @param {string} game @param {string} digest */
export function keepOnly(game, digest) {
  const { fresh, used, usedIds } = storedDeals(game);
  /** @param {Deal[]} deals */
  const kept = (deals) => deals.filter((deal) => (deal.rules_digest ?? digest) === digest);
  if (kept([...fresh, ...used]).length === fresh.length + used.length) return;
  saveDeals(game, { fresh: kept(fresh), used: kept(used), usedIds });
}

/** @param {string} game */
export const isLow = (game) => storedDeals(game).fresh.length < FULL_ENOUGH;

/** @param {string} game @param {{canWait?: boolean}} [options] */
export async function refill(game, options) {
  const { fresh, usedIds } = storedDeals(game);
  const wanted = GRADES.map((grade) =>
    Math.max(0, EACH_GRADE - fresh.filter((deal) => deal.grade === grade).length),
  );
  const without = [...usedIds, ...fresh.map(({ id }) => id)];
  const forAnyone = { ...options, player: "" };
  /** @type {Deal[]} */
  const deals = await postIdempotent(`free/${game}/deals`, { wanted, without }, forAnyone);
  const stored = storedDeals(game); // another tab may have changed it meanwhile
  const known = new Set([...stored.usedIds, ...stored.fresh.map(({ id }) => id)]);
  saveDeals(game, {
    ...stored,
    fresh: [...stored.fresh, ...deals.filter(({ id }) => !known.has(id))],
  });
}

/** @param {string} game @param {number} grade 0 for any */
export const hasFresh = (game, grade) =>
  storedDeals(game).fresh.some((deal) => !grade || deal.grade === grade);

/**
 * Takes the unplayed deal nearest to the grade or, if none is left, the oldest played one.
 * @param {string} game @param {number} grade 0 for any
 * @returns {Deal | undefined}
 */
export function takeDeal(game, grade) {
  const { fresh, used, usedIds } = storedDeals(game);
  const aim = grade || 0.5 + Math.random() * GRADES.length;
  const [deal = used[0]] = [...fresh].sort(
    (a, b) => Math.abs(a.grade - aim) - Math.abs(b.grade - aim),
  );
  if (!deal) return undefined;
  /** @param {Deal} other */
  const isOther = (other) => other.id !== deal.id;
  saveDeals(game, {
    fresh: fresh.filter(isOther),
    used: [...used.filter(isOther), deal].slice(-MOST_USED),
    usedIds: [...usedIds, deal.id].slice(-MOST_USED_IDS),
  });
  return deal;
}
