/** Ended games of free play, each under a key of its own until the server has counted it. */

import { api, Refusal } from "../net/api.js";
import { addNews, noteChange, withdrawNews } from "../net/news.js";
import { isOwn, playerTag } from "../net/player.js";
import { entries, load, save } from "../net/storage.js";
import { keepStatistics, STATISTICS } from "./statistics.js";

/** @typedef {{key: string, game: string, deal: number, moves: string[], ms: number, assisted: boolean, isWon: boolean, player: string, at?: number, title?: string, isTold?: boolean}} Result */

export const RESULT = "result.";
// What the server calls illegal or unknown will never count. Anything else may pass.
const NEVER = [400, 404, 413, 422];

/** @param {Result} result */
const keep = (result) => save(RESULT + result.key, result);

/** Oldest first. A guest's games go to the player that the guest was merged into. @returns {Result[]} */
function stored() {
  // Release 0.1 kept them in one list.
  const listed = load("results");
  if (Array.isArray(listed)) {
    save("results", undefined);
    for (const [at, result] of listed.entries()) keep({ ...result, at });
  }
  const results = entries(RESULT).map(([, result]) => result);
  for (const result of results) {
    if (result.player && result.player !== playerTag() && isOwn(result.player)) {
      withdrawNews(result.player, "result_waits");
      keep(Object.assign(result, { player: playerTag() }));
    }
  }
  return results.sort((a, b) => a.at - b.at);
}

/** Another player's games wait for that player. */
export const unsentResults = () => stored().filter(({ player }) => isOwn(player));

/** @param {Result} result */
export const addResult = (result) => keep({ ...result, at: Date.now() });

/** Drops what the browser keeps of a deleted player. @param {string} tag */
export function forgetResults(tag) {
  for (const { key, player } of stored()) {
    if (!player || player === tag) save(RESULT + key, undefined);
  }
  save(STATISTICS, undefined);
}

/** One at a time, so that streaks count in order. Rejects if it is worth another try. */
export async function sendResults() {
  for (const result of unsentResults()) {
    try {
      const options = { isHarmlessTwice: true, player: result.player };
      const { statistics } = await api("POST", "me/games", result, options);
      save(RESULT + result.key, undefined);
      withdrawNews(result.player, "result_waits");
      keepStatistics(statistics, result.player || playerTag());
      noteChange();
    } catch (fault) {
      if (!(fault instanceof Refusal && NEVER.includes(fault.status))) throw fault;
      addNews(result.key, { message: "result_lost", game: result.title ?? result.game });
      save(RESULT + result.key, undefined);
    }
  }
  for (const result of stored().filter(({ player, isTold }) => !isOwn(player) && !isTold)) {
    addNews(result.player, { message: "result_waits", game: result.title ?? result.game });
    keep({ ...result, isTold: true });
  }
}
