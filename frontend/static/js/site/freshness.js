/**
 * Keeps a page that was drawn for one player at one moment true: after Back, after a while out of
 * sight, and when another tab has ended a game or changed the player.
 */

import { CHANGED } from "../net/news.js";
import { playerTag, shownPlayer } from "../net/player.js";
import { load, watch } from "../net/storage.js";
import { tellNextPage } from "./news.js";

/** @typedef {"back" | "player" | "time"} Cause */

const LONG_AWAY_MS = 60_000;

const tagAtLoad = playerTag();
let lastChange = load(CHANGED);
let leftAt = Date.now();
let isLeaving = false;
/** What waits for a connection. @type {Cause | null} */
let putOff = null;

/** @type {(cause: Cause) => void} */
let renew = (cause) => {
  if (cause !== "time" || !isBeingUsed()) reload();
};

/** Replaces the reload, for a page that can do better or has something to lose. @param {(cause: Cause) => void} action */
export function whenStale(action) {
  renew = action;
}

/** @param {string} [why] for the new page to say */
export function reload(why) {
  if (why) tellNextPage(why);
  // A page that answers a form would send it again.
  if (!isLeaving && document.body.dataset.answersForm) location.replace(location.pathname);
  else if (!isLeaving) location.reload();
}

/** Goes to another page, and lets nothing reload this one meanwhile. @param {string} address */
export function leaveFor(address) {
  isLeaving = true;
  location.assign(address);
}

/** Whether a dialog is open, or something has been typed. @param {ParentNode} [part] */
export const isBeingUsed = (part = document) =>
  document.querySelector("dialog[open]") !== null ||
  [...part.querySelectorAll("input")].some(
    (input) => input.offsetParent && input.value !== input.defaultValue,
  );

/** @param {Cause} cause */
function note(cause) {
  putOff = navigator.onLine ? null : cause;
  if (!putOff && !isLeaving) renew(cause);
}

function check() {
  if (document.hidden) return;
  const hasChanged = load(CHANGED) !== lastChange || Date.now() - leftAt > LONG_AWAY_MS;
  [lastChange, leftAt] = [load(CHANGED), Infinity];
  if (![tagAtLoad, shownPlayer()].includes(playerTag())) note(shownPlayer() ? "player" : "time");
  else if (hasChanged) note("time");
}

export function keepFresh() {
  if (!("player" in document.body.dataset)) return;
  if (!document.hidden) leftAt = Infinity;
  addEventListener("pageshow", ({ persisted }) => {
    isLeaving = false;
    if (persisted) note("back");
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) leftAt = Date.now();
    check();
  });
  addEventListener("focus", check);
  addEventListener("online", () => putOff && note(putOff));
  watch(CHANGED, check);
  addEventListener("player-changed", (event) => {
    const why = /** @type {CustomEvent<string>} */ (event).detail;
    if (why) reload(why);
    else note("player");
  });
}
