/** Reads the free games in progress from the browser's storage. A game's "slot" is its storage key. */

/** @import { Deal } from "./offline-deals.js" */
import { entries, load, randomKey, save } from "../net/storage.js";

/** @typedef {{key: string, deal: Deal, line: string[], ms: number, assisted: boolean, coached?: boolean, isBegun: boolean, isPaused?: boolean, player?: string, by?: string, savedAt?: number, log?: {steps: string[], times: number[]}}} Saved `by` is the key of a friend's win to beat */

/** @param {string} game */
export const ownSlot = (game) => `game.${game}`;

/** A deal that came by link or number has a slot of its own, so it replaces no other. @param {Deal} deal */
export const linkedSlot = ({ game, id }) => `linked.${game}.${id}`;

/** @param {string} game @returns {Saved[]} */
export function linkedGames(game) {
  // Release 0.1 had one slot for them all.
  const single = load(`linked.${game}`);
  if (single) {
    save(`linked.${game}`, undefined);
    save(linkedSlot(single.deal), single);
  }
  return entries(`linked.${game}.`).map(([, saved]) => saved);
}

/** The query that opens a deal by link. @param {Deal} deal @param {string} [by] the key of a win to beat */
export const queryOf = ({ id, number }, by) =>
  `?${number ? `ms=${number}` : `deal=${id}`}${by ? `&by=${by}` : ""}`;

/** @param {Deal} deal @returns {Saved} */
export const unplayed = (deal) => ({
  key: randomKey(),
  deal,
  line: [],
  ms: 0,
  assisted: false,
  isBegun: false,
  log: { steps: [], times: [] },
});

/** A string that is equal for two copies of a game at the same step. @param {Saved | undefined} saved */
export const progressOf = (saved) =>
  saved ? [saved.key, saved.log?.steps.length, saved.line].join() : "";
