/** What tabs tell each other and the player. `site/news.js` shows it. */

import { entries, load, randomKey, save } from "./storage.js";

/** @typedef {{message: string, game: string}} News `message` is a key of `frontend/messages/site.py` */

export const NEWS = "news.";
export const CHANGED = "changed";

/** It stays on every page until the player dismisses it. @param {string} subject @param {News} news */
export const addNews = (subject, news) => save(NEWS + subject, news);

/** For news that no longer holds. @param {string} subject @param {string} message */
export function withdrawNews(subject, message) {
  if (load(NEWS + subject)?.message === message) save(NEWS + subject, undefined);
}

/** @returns {[string, News][]} */
export const allNews = () => entries(NEWS);

/** What the server holds of the player has changed, so open pages may be out of date. */
export const noteChange = () => save(CHANGED, randomKey());
