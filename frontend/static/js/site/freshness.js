/**
 * Refreshes a page that was rendered for one player when it may be out of date: after Back, after
 * a minute out of view, and when another tab has ended a game or changed the player.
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
/** A refresh that is waiting for a connection. @type {Cause | null} */
let putOff = null;

/** @type {(cause: Cause) => void} */
let renew = (cause) => {
  if (cause !== "time" || !isBeingUsed()) reload();
};

/** Sets what to do instead of reloading when the page is out of date. @param {(cause: Cause) => void} action */
export function whenStale(action) {
  renew = action;
}

/** @param {string} [why] a notice for the reloaded page to show */
export function reload(why) {
  if (why) tellNextPage(why);
  if (isLeaving) return;
  // Reloading the response to a form would send the form again.
  if (document.body.dataset.answersForm) location.replace(location.pathname);
  else location.reload();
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

export function watchFreshness() {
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
