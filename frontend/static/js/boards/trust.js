/** Tells a winner if their win ranks as a copy, and how to get the verified tick. */

import { find, say } from "../site/text.js";

/**
 * @typedef {{obstacle: "copied" | "provisional" | "unproven", duels_to_go: number}} Unverified
 * @typedef {{verified: boolean, unverified: Unverified | null}} Trust
 */

/** @param {Trust} trust @param {boolean} isCopied */
export function showTrust({ verified, unverified }, isCopied) {
  find("#copied").hidden = !isCopied;
  find("#verified").hidden = !verified;
  find("#unverified").hidden = !unverified || isCopied;
  if (!unverified) return;
  const { obstacle, duels_to_go: count } = unverified;
  find("#unverified span").textContent = say(`tick_${obstacle}`, { count });
  find("#unverified a").hidden = obstacle === "copied";
}
