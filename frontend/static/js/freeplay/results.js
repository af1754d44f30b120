/** Stores the results of free games, one per key, and sends them to the server. */

import { postIdempotent, Refusal } from "../net/api.js";
import { addNews, noteChange, withdrawNews } from "../net/news.js";
import { isOwn, playerTag } from "../net/player.js";
import { entries, load, save } from "../net/storage.js";
import { STATISTICS, saveStatistics } from "./statistics.js";

/** @typedef {{key: string, game: string, deal: number, moves: string[], ms: number, assisted: boolean, coached?: boolean, isWon: boolean, player: string, at?: number, title?: string, isTold?: boolean}} Result */

export const RESULT = "result.";
// After these statuses a result can never be counted. After any other, it is retried.
const FINAL_STATUSES = [400, 404, 413, 422];

/** @param {Result} result */
const saveResult = (result) => save(RESULT + result.key, result);

/** All stored results, oldest first. A merged guest's results pass to the new player. @returns {Result[]} */
function stored() {
  // Release 0.1 stored them in one list.
  const listed = load("results");
  if (Array.isArray(listed)) {
    save("results", undefined);
    for (const [at, result] of listed.entries()) saveResult({ ...result, at });
  }
  const results = entries(RESULT).map(([, result]) => result);
  for (const result of results) {
    if (result.player && result.player !== playerTag() && isOwn(result.player)) {
      withdrawNews(result.player, "result_waits");
      saveResult(Object.assign(result, { player: playerTag() }));
    }
  }
  return results.sort((a, b) => a.at - b.at);
}

/** The present player's stored results. */
export const unsentResults = () => stored().filter(({ player }) => isOwn(player));

/** @param {Result} result */
export const addResult = (result) => saveResult({ ...result, at: Date.now() });

/** Removes a deleted player's results and statistics. @param {string} tag */
export function forgetResults(tag) {
  for (const { key, player } of stored()) {
    if (!player || player === tag) save(RESULT + key, undefined);
  }
  save(STATISTICS, undefined);
}

/** Sends results one at a time, so that streaks count in order. Rejects if a retry may help. */
export async function sendResults() {
  for (const result of unsentResults()) {
    try {
      const { statistics } = await postIdempotent("me/games", result, { player: result.player });
      save(RESULT + result.key, undefined);
      withdrawNews(result.player, "result_waits");
      saveStatistics(statistics, result.player || playerTag());
      noteChange();
    } catch (error) {
      if (!(error instanceof Refusal && FINAL_STATUSES.includes(error.status))) throw error;
      addNews(result.key, { message: "result_lost", game: result.title ?? result.game });
      save(RESULT + result.key, undefined);
    }
  }
  for (const result of stored().filter(({ player, isTold }) => !isOwn(player) && !isTold)) {
    addNews(result.player, { message: "result_waits", game: result.title ?? result.game });
    saveResult({ ...result, isTold: true });
  }
}
