/** The site's JSON API. */

const TIMEOUT_MS = 10_000;

/** The server answered, and said no. */
export class Refusal extends Error {}

/** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export async function api(method, path, body) {
  const token = /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (response.status >= 500) throw new Error(`the server answered ${response.status}`);
  const answer = await response.json();
  if (!response.ok) throw new Refusal(String(answer.detail));
  return answer;
}
