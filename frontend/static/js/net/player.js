/** Identifies the present player by a tag from a cookie. The tag is empty if there is no player. */

import { randomKey } from "./storage.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** @param {string} name */
export const cookie = (name) =>
  new RegExp(`(?:^|; )${name}=(\\w+)`).exec(document.cookie)?.[1] ?? "";

/** The tag of the session's present player. */
export const playerTag = () => cookie("player");

/** Whether the tag is the present player's, or that of a guest merged into them. @param {string | undefined} tag */
export const isOwn = (tag) => !tag || tag === playerTag() || tag === cookie("merged");

/** @type {string | undefined} */
let shown;

/** The tag that this page was rendered for. Empty on a page that is the same for everyone. */
export const shownPlayer = () => shown ?? document.body.dataset.player ?? "";

/** Assigns a page that was rendered without a player to the guest that it has just created. */
export function adoptPlayer() {
  if (shownPlayer() === "" && "player" in document.body.dataset) shown = playerTag();
}

/** Sets a cookie that makes concurrent requests create one guest. See `accounts/visitors.py`. */
export function markVisitor() {
  if (playerTag() || cookie("visitor")) return;
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no Cookie Store
  document.cookie = `visitor=${randomKey()}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}
