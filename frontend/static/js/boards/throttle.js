/** Limits how often a page fetches something that may change every second. */

import { sleep } from "../site/text.js";

// All browsers learn of a change at once, so a random delay spreads their requests.
const LONGEST_DELAY_MS = 1500;
const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 60_000;

/**
 * Fetches after each change, with longer pauses while changes continue. A hidden page waits.
 * @param {() => Promise<unknown>} fetchAgain tried again if it fails
 * @returns {() => void} to be called on each change
 */
export function throttleRefresh(fetchAgain) {
  let [isStale, isBusy] = [false, false];

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    let rest = FIRST_REST_MS;
    while (isStale && !document.hidden) {
      await sleep(Math.random() * LONGEST_DELAY_MS);
      isStale = false;
      await fetchAgain().catch(() => {
        isStale = true;
      });
      await sleep(rest);
      rest = Math.min(2 * rest, LONGEST_REST_MS);
    }
    isBusy = false;
  }

  document.addEventListener("visibilitychange", catchUp);
  return () => {
    isStale = true;
    catchUp();
  };
}
