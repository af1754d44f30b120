/** Stores notices for the player, and signals changes to other tabs. `site/news.js` shows the notices. */

import { entries, load, randomKey, save } from "./storage.js";

/** @typedef {{message: string, game: string}} News `message` is a key of `frontend/messages/site.py` */

export const NEWS = "news.";
export const CHANGED = "changed";

/** Adds a notice that every page shows until the player dismisses it. @param {string} subject @param {News} news */
export const addNews = (subject, news) => save(NEWS + subject, news);

/** Removes a notice, if it is that message. @param {string} subject @param {string} message */
export function withdrawNews(subject, message) {
  if (load(NEWS + subject)?.message === message) save(NEWS + subject, undefined);
}

/** @returns {[string, News][]} */
export const allNews = () => entries(NEWS);

/** Tells open pages that the player's data on the server has changed. */
export const noteChange = () => save(CHANGED, randomKey());
