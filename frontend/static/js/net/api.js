/** Sends requests to the site's JSON API. */

import { adoptPlayer, cookie, markVisitor, shownPlayer } from "./player.js";
import { randomKey } from "./storage.js";

/**
 * @typedef {object} Options
 * @property {number} [timeout]
 * @property {boolean} [canWait] a busy server may refuse it, to serve players first
 * @property {boolean} [isIdempotent] repeating it is harmless, so it needs no idempotency key
 * @property {boolean} [keepalive] it is sent even if the page is closing
 * @property {string} [player] the tags that it may act for, if not the page's; empty for anyone
 */

const TIMEOUT_MS = 10_000;
const DOUBLE_TAP_MS = 700;

/** An error response from the server. `code` is set if a page must do more than show the reason. */
export class Refusal extends Error {
  /** @param {string} reason @param {number} status */
  constructor(reason, status, code = "") {
    super(reason);
    this.status = status;
    this.code = code;
  }
}

/** The latest write. @type {{request: string, ticket: string, answer: Promise<any> | null} | null} */
let latest = null;

/**
 * Sends a request and returns its JSON. A repeated write acts once: a double tap shares the first
 * one's answer, and a retry has the same idempotency key (`ticket`).
 * @param {string} method @param {string} path @param {unknown} [body] @param {Options} [options]
 * @returns {Promise<any>}
 */
export function api(method, path, body, options = {}) {
  if (method === "GET" || options.isIdempotent) return send(method, path, body, options);
  const request = JSON.stringify([method, path, body]);
  if (latest?.request !== request) latest = { request, ticket: randomKey(), answer: null };
  const write = latest;
  write.answer ??= send(method, path, body, options, write.ticket).then(
    (answer) => {
      setTimeout(() => {
        if (latest === write) latest = null;
      }, DOUBLE_TAP_MS);
      return answer;
    },
    (error) => {
      write.answer = null;
      throw error;
    },
  );
  return write.answer;
}

/** A POST that is harmless to repeat. @param {string} path @param {unknown} [body] @param {Options} [options] */
export const postIdempotent = (path, body, options = {}) => send("POST", path, body, options);

/** `AbortSignal.timeout`, which Safari 15 lacks. @param {number} ms */
export function abortAfter(ms) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), ms);
  return controller.signal;
}

/** @param {string} method @param {string} path @param {unknown} body @param {Options} options @param {string} [ticket] */
async function send(method, path, body, options, ticket) {
  const { timeout = TIMEOUT_MS, canWait = false, player = shownPlayer() } = options;
  const isWrite = method !== "GET";
  if (isWrite) markVisitor();
  // A page that came from the offline store has set no cookie.
  if (isWrite && !cookie("csrftoken"))
    await api("GET", "today", undefined, { timeout, player: "" });
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": cookie("csrftoken"),
      "X-Language": document.documentElement.lang,
      ...(player && { "X-Player": player }),
      ...(ticket && { "Idempotency-Key": ticket }),
      ...(canWait && { "X-Offline-Copy": "1" }),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    keepalive: options.keepalive,
    signal: abortAfter(timeout),
  });
  const answer = await response.json();
  if (!response.ok) throw refusalIn(answer, response.status, isWrite, options);
  if (isWrite && options.player === undefined) adoptPlayer();
  return answer;
}

/** @param {{detail: unknown, code?: string}} answer @param {number} status @param {boolean} isWrite @param {Options} options */
function refusalIn({ detail, code }, status, isWrite, options) {
  // A list of invalid fields is not fit to show to a player.
  if (typeof detail !== "string") return new Refusal("", status, "malformed");
  if (code === "player_changed" && options.player === undefined) {
    dispatchEvent(new CustomEvent("player-changed", { detail: isWrite ? detail : "" }));
  }
  return new Refusal(detail, status, code);
}
