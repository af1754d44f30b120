/** Fetches the player's statistics, and stores them for offline use. */

import { api } from "../net/api.js";
import { playerTag } from "../net/player.js";
import { load, save } from "../net/storage.js";

/** @typedef {{played: number, won: number, timed?: number, total_ms: number, best_ms: number | null, fewest_moves: number | null, streak: number, best_streak: number, recent_ms: number[]}} Totals */
/** @typedef {{player: string, tallies: Record<string, Totals>, at?: number}} Stored */

export const STATISTICS = "statistics";
// Stored figures expire, since the player may have played on another device.
const FRESH_MS = 60 * 60_000;

/** @returns {Stored | undefined} */
export function storedStatistics() {
  const stored = load(STATISTICS);
  return stored?.player === playerTag() ? stored : undefined;
}

/** @param {Record<string, Totals>} tallies */
export function saveStatistics(tallies, player = playerTag()) {
  save(STATISTICS, { player, tallies, at: Date.now() });
}

/** Marks the stored figures as out of date, because a ranked run has ended. */
export function noteGameEnded() {
  const stored = storedStatistics();
  if (stored) save(STATISTICS, { ...stored, at: 0 });
}

/** @param {boolean} [isWanted] the player is looking at them */
export async function refreshStatistics(isWanted = false) {
  const player = playerTag();
  const isFresh = Math.abs(Date.now() - (storedStatistics()?.at ?? 0)) < FRESH_MS;
  if (!isWanted && (!player || isFresh)) return;
  const options = { player: "", canWait: !isWanted };
  const tallies = await api("GET", "me/statistics", undefined, options);
  // The player may have changed while the request was out.
  if (!player || player === playerTag()) saveStatistics(tallies);
  else if (isWanted) await refreshStatistics(true);
}
