/** Stores unrated puzzles with their solutions, for the games whose puzzles the player has opened. */

/** @import { Solution } from "./exercise.js" */
/** @import { Question } from "./puzzle-table.js" */
import { api } from "../net/api.js";
import { load, save } from "../net/storage.js";

/**
 * @typedef {Question & {id: string, solution: Solution}} OfflinePuzzle
 * @typedef {{puzzles: OfflinePuzzle[], done: string[], language: string, at: number, digest?: string}} Stock
 */

// The stock grows on a new site, and is otherwise fetched again only for its wording.
const FRESH_MS = { small: 60_000, full: 7 * 24 * 3600_000 };
const FULL = 30;
// So that it does not slow the page and its first puzzle.
const SETTLE_MS = 2000;

/** @param {string} game @returns {Stock} */
const stockOf = (game) => load(`puzzles.${game}`) ?? { puzzles: [], done: [], language: "", at: 0 };

/** Forgets the puzzles if they were stored under other rules. @param {string} game @param {string} digest */
export function keepOnly(game, digest) {
  const stock = stockOf(game);
  const isOutdated = (stock.digest ?? digest) !== digest;
  save(`puzzles.${game}`, {
    ...stock,
    ...(isOutdated && { puzzles: [], done: [], at: 0 }),
    digest,
  });
}

/** @param {string} game */
export const hasOfflinePuzzles = (game) => stockOf(game).puzzles.length > 0;

/** The easiest that is not done. When all are, they come round again. @param {string} game */
export function nextOfflinePuzzle(game) {
  const { puzzles, done } = stockOf(game);
  const fresh = puzzles.find(({ id }) => !done.includes(id));
  return fresh ?? puzzles.sort((a, b) => done.indexOf(a.id) - done.indexOf(b.id))[0];
}

/** @param {string} game @param {string} id */
export function markDone(game, id) {
  const stock = stockOf(game);
  save(`puzzles.${game}`, { ...stock, done: [...stock.done.filter((each) => each !== id), id] });
}

/** Stores the game's puzzles, and has the service worker store their page. @param {string} game @param {string} page */
export function stockUp(game, page) {
  setTimeout(async () => {
    navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ keep: page }));
    const { puzzles, language, at } = stockOf(game);
    const { lang } = document.documentElement;
    const lasts = puzzles.length < FULL ? FRESH_MS.small : FRESH_MS.full;
    if (language === lang && Math.abs(Date.now() - at) < lasts) return;
    const options = { canWait: true, player: "" };
    const found = await api("GET", `puzzles/${game}/offline`, undefined, options).catch(() => null);
    if (found)
      save(`puzzles.${game}`, { ...stockOf(game), puzzles: found, language: lang, at: Date.now() });
  }, SETTLE_MS);
}
