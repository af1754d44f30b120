/** The site's JSON API. */

const TIMEOUT_MS = 10_000;

/** The server answered, and said no. */
export class Refusal extends Error {
  /** @param {string} reason @param {number} status */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

const csrfToken = () => /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";

/**
 * @param {string} method @param {string} path @param {unknown} [body]
 * @param {{timeout?: number, canWait?: boolean}} [options] A busy server puts off what can wait.
 * @returns {Promise<any>}
 */
export async function api(method, path, body, { timeout = TIMEOUT_MS, canWait = false } = {}) {
  // A page that came from the offline store has set no cookie.
  if (method !== "GET" && !csrfToken()) await api("GET", "today", undefined, { timeout });
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": csrfToken(),
      "X-Language": document.documentElement.lang,
      ...(canWait && { "X-Offline-Copy": "1" }),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(timeout),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(String(answer.detail), response.status);
  return answer;
}
