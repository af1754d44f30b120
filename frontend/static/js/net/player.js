/** Who is playing. A tag stands for a player, and is empty for nobody. */

import { randomKey } from "./storage.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** @param {string} name */
export const cookie = (name) =>
  new RegExp(`(?:^|; )${name}=(\\w+)`).exec(document.cookie)?.[1] ?? "";

/** Whoever holds the session now. */
export const playerTag = () => cookie("player");

/** Whether what was stored for that tag is the present player's, or a guest's who became them. @param {string | undefined} tag */
export const isOwn = (tag) => !tag || tag === playerTag() || tag === cookie("merged");

/** @type {string | undefined} */
let shown;

/** The player that this page was drawn for. Empty on a page that is the same for everyone. */
export const shownPlayer = () => shown ?? document.body.dataset.player ?? "";

/** A page that was drawn for nobody belongs to the guest that it has just made. */
export function adoptPlayer() {
  if (shownPlayer() === "" && "player" in document.body.dataset) shown = playerTag();
}

/** So that requests which each need a guest get the same one. See `accounts/visitors.py`. */
export function markVisitor() {
  if (playerTag() || cookie("visitor")) return;
  // biome-ignore lint/suspicious/noDocumentCookie: older browsers have no Cookie Store
  document.cookie = `visitor=${randomKey()}; Path=/; Max-Age=${YEAR_SECONDS}; SameSite=Lax`;
}
