/** Keeps up with something that may change every second, without asking that often. */

// Everyone hears of a change at the same moment, and must not ask at the same moment.
const LONGEST_DELAY_MS = 1500;
const FIRST_REST_MS = 1000;
const LONGEST_REST_MS = 60_000;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Fetches after a change, less and less often while changes keep coming, and never out of sight.
 * @param {() => Promise<unknown>} fetchAgain tried again if it fails
 * @returns {() => void} says that there was a change
 */
export function follow(fetchAgain) {
  let [isStale, isBusy] = [false, false];

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    let rest = FIRST_REST_MS;
    while (isStale && !document.hidden) {
      await pause(Math.random() * LONGEST_DELAY_MS);
      isStale = false;
      await fetchAgain().catch(() => {
        isStale = true;
      });
      await pause(rest);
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
