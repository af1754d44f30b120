/** Asks the server for a duel, through outages, until there is one or the player stops. */

/** @import { Duel } from "./duel-table.js" */
import { api, postIdempotent, Refusal } from "../net/api.js";
import { errorText, say, sleep } from "../site/text.js";

const RETRY_MS = 3000;
const RECHECK_MS = 1000;
const NO_DEAL_YET = 425;

/** @returns {Promise<{duel: Duel | null} | null>} with the open duel, if it was too late; null if unanswered */
const withdraw = () =>
  api("DELETE", "me/duel-ticket", undefined, { isIdempotent: true, keepalive: true }).catch(
    (error) => (isOutage(error) ? null : { duel: null }),
  );

/** @param {unknown} error */
const isOutage = (error) => !(error instanceof Refusal) || error.status >= 500;

/** A request that got no answer may still make a duel, so this waits until the server has denied it twice. */
async function withdrawForCertain() {
  for (let denials = 0; ; await sleep(RECHECK_MS)) {
    const answer = await withdraw();
    if (answer && (answer.duel || ++denials === 2)) return answer.duel;
  }
}

/**
 * Rejects if the server refuses, or the device is offline.
 * @param {string} game @param {AbortSignal} stop @param {(why: string) => void} onDelay
 * @returns {Promise<Duel | null>} null if the player stopped in time
 */
export async function searchForDuel(game, stop, onDelay) {
  // This ends the server's wait, and with it the request.
  stop.addEventListener("abort", withdraw);
  const stopped = new Promise((resolve) => stop.addEventListener("abort", resolve));
  let isInDoubt = false;
  // No duel is begun in a tab that nobody is looking at.
  for (let isFirst = true; isFirst || !(stop.aborted || document.hidden); isFirst = false) {
    try {
      return await postIdempotent("duels", { game });
    } catch (error) {
      const isWaiting = error instanceof Refusal && error.status === NO_DEAL_YET;
      if (!(isWaiting || isOutage(error)) || (isFirst && !navigator.onLine)) throw error;
      isInDoubt = !isWaiting;
      if (!stop.aborted) onDelay(isWaiting ? errorText(error) : say("connecting"));
      if (isWaiting || !isFirst) await Promise.race([sleep(RETRY_MS), stopped]);
    }
  }
  return isInDoubt ? withdrawForCertain() : null;
}
