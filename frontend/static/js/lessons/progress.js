/** Remembers, in this browser, how far the learner has come in each lesson and course. */

import { load, save } from "../net/storage.js";

/** @typedef {{step?: number, isDone?: boolean, isDeclined?: boolean}} Progress */

export const PROGRESS = "lessons";

/** @param {string} name a variant's slug, with `/strategy` for its course @returns {Progress} */
export const progressIn = (name) => load(PROGRESS)?.[name] ?? {};

/** @param {string} name @param {Progress} change */
export function noteProgress(name, change) {
  save(PROGRESS, { ...load(PROGRESS), [name]: { ...progressIn(name), ...change } });
}
