/** Hides each "New to Penguin?" once the player has taken that lesson, or knows the game. */

import { STATISTICS } from "../freeplay/statistics.js";
import { load, save, watch } from "../net/storage.js";
import { findAll } from "../site/text.js";
import { needsLesson } from "./experience.js";
import { noteProgress, PROGRESS } from "./progress.js";

// `early.js` reads it, so that an offer is gone before the first paint.
const HIDDEN = "hidden-offers";

/** The variants of the offer's game. Whoever knows one of them knows the game. @param {HTMLElement} offer */
const slugsOf = (offer) => offer.dataset.offer?.split(" ") ?? [];

export function updateOffers() {
  const hidden = { ...load(HIDDEN) };
  for (const offer of findAll("[data-offer]")) {
    offer.hidden = !slugsOf(offer).every(needsLesson);
    hidden[offer.dataset.offer ?? ""] = offer.hidden || undefined;
  }
  save(HIDDEN, hidden);
}

/** Keeps the offers up to date. One that is above a table waits for `updateOffers`, since the cards would move. */
export function connectOffers({ isLive = true } = {}) {
  updateOffers();
  for (const key of isLive ? [STATISTICS, PROGRESS] : []) watch(key, updateOffers);
  addEventListener("pageshow", updateOffers);
  for (const offer of findAll("[data-offer]")) {
    offer.querySelector("button")?.addEventListener("click", () => {
      noteProgress(slugsOf(offer)[0], { isDeclined: true });
      updateOffers();
    });
  }
}
