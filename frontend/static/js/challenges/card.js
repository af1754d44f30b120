/** Takes a challenge, and fetches its card: the outcome, or the invitation while there is none. */

import { abortAfter, postIdempotent, Refusal } from "../net/api.js";
import { sleep } from "../site/text.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = { first: 1000, longest: 30_000 };

/** Tells the server who plays, so that the sender sees the result. @param {string} key @param {number} [deal] */
export const take = (key, deal) => postIdempotent(`challenges/${key}`, { deal });

/** Null if the challenge is not there. @param {string} address */
export async function fetchCard(address) {
  const response = await fetch(address, { signal: abortAfter(TIMEOUT_MS) });
  if (response.status === 404) return null;
  if (!response.ok) throw new Error(`the card answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html").body.firstElementChild;
}

/**
 * Repeats `attempt`, ever more slowly, until it returns true or the server refuses it.
 * @param {() => Promise<boolean>} attempt
 */
export async function persist(attempt) {
  for (let pause = RETRY_MS.first; ; pause = Math.min(2 * pause, RETRY_MS.longest)) {
    if (await attempt().catch((error) => error instanceof Refusal && error.status < 500)) return;
    await sleep(pause);
  }
}
