/** Asks the server for a duel, through outages, until there is one or the player stops. */

/** @import { Duel } from "./duel-table.js" */
import { api, postIdempotent, Refusal } from "../net/api.js";
import { errorText, say, sleep } from "../site/text.js";

const RETRY_MS = 3000;
const NO_DEAL_YET = 425;

/** Gives the open duel, if one was made before the server heard. @returns {Promise<Duel | null>} */
async function withdraw() {
  const options = { isIdempotent: true, keepalive: true };
  return (
    (await api("DELETE", "me/duel-ticket", undefined, options).catch(() => null))?.duel ?? null
  );
}

/**
 * Rejects if the server refuses, or the device is offline.
 * @param {string} game @param {AbortSignal} stop @param {(why: string) => void} onDelay
 * @returns {Promise<Duel | null>} null if the player stopped in time
 */
export function searchForDuel(game, stop, onDelay) {
  async function ask() {
    for (let isFirst = true; !stop.aborted; isFirst = false) {
      try {
        return await postIdempotent("duels", { game });
      } catch (error) {
        const isWaiting = error instanceof Refusal && error.status === NO_DEAL_YET;
        // A request that got no answer may have made a duel, and asking again gives it.
        const isOutage = !(error instanceof Refusal) || error.status >= 500;
        if (!(isWaiting || isOutage) || (isFirst && !navigator.onLine)) throw error;
        if (stop.aborted) break;
        onDelay(isWaiting ? errorText(error) : say("connecting"));
        if (isWaiting || !isFirst) await sleep(RETRY_MS);
        // No duel is begun in a tab that nobody is looking at.
        if (document.hidden) return withdraw();
      }
    }
    return null;
  }

  return new Promise((resolve, reject) => {
    let withdrawn = Promise.resolve();
    stop.addEventListener("abort", () => {
      withdrawn = withdraw().then(resolve);
    });
    ask().then((duel) => (duel ? resolve(duel) : withdrawn.then(() => resolve(null))), reject);
  });
}
