/** The site's JSON API. */

import { adoptPlayer, cookie, markVisitor, shownPlayer } from "./player.js";
import { randomKey } from "./storage.js";

/**
 * @typedef {object} Options
 * @property {number} [timeout]
 * @property {boolean} [canWait] a busy server puts it off
 * @property {boolean} [isHarmlessTwice] the server need not note it, to tell a repeat
 * @property {string} [player] the tags that it may act for, if not the page's; empty for anyone
 */

const TIMEOUT_MS = 10_000;
const DOUBLE_TAP_MS = 700;

/** The server answered, and said no. `code` is set where a page does more than show the reason. */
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
 * A write that repeats the one before acts once: a double tap shares its answer, and a retry after
 * silence carries its ticket, by which the server knows it.
 * @param {string} method @param {string} path @param {unknown} [body] @param {Options} [options]
 * @returns {Promise<any>}
 */
export function api(method, path, body, options = {}) {
  if (method === "GET" || options.isHarmlessTwice) return send(method, path, body, options);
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
    (fault) => {
      write.answer = null;
      throw fault;
    },
  );
  return write.answer;
}

/** @param {string} method @param {string} path @param {unknown} body @param {Options} options @param {string} [ticket] */
async function send(method, path, body, options, ticket) {
  const { timeout = TIMEOUT_MS, canWait = false, player = shownPlayer() } = options;
  const isWrite = method !== "GET";
  if (isWrite) markVisitor();
  // A page that came from the offline store has set no cookie.
  if (isWrite && !cookie("csrftoken"))
    await api("GET", "today", undefined, { timeout, player: "" });
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), timeout);
  try {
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
      signal: patience.signal,
    });
    const answer = await response.json();
    if (!response.ok) throw refusalIn(answer, response.status, isWrite, options);
    if (isWrite && options.player === undefined) adoptPlayer();
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {{detail: unknown, code?: string}} answer @param {number} status @param {boolean} isWrite @param {Options} options */
function refusalIn({ detail, code }, status, isWrite, options) {
  // A list of faulty fields is for programmers.
  if (typeof detail !== "string") return new Refusal("", status, "malformed");
  if (code === "player_changed" && options.player === undefined) {
    dispatchEvent(new CustomEvent("player-changed", { detail: isWrite ? detail : "" }));
  }
  return new Refusal(detail, status, code);
}
