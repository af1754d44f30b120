/** The player's settings. They stay in this browser, and reach the styles as attributes. */

import { load, save } from "../net/storage.js";
import { DEFAULTS } from "./default-preferences.js";

const KEY = "preferences";

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...load(KEY) };

/** @type {(() => void)[]} */
const listeners = [];

/** Calls it now, and after every change in any tab. @param {() => void} listener */
export function followPreferences(listener) {
  listeners.push(listener);
  listener();
}

/** @param {string} name @param {string | boolean} value */
export function prefer(name, value) {
  save(KEY, { ...load(KEY), [name]: value });
  takeStored();
}

/** Takes in what any tab has chosen. */
export function takeStored() {
  const before = JSON.stringify(preferences);
  Object.assign(preferences, load(KEY));
  if (JSON.stringify(preferences) === before) return;
  Object.assign(document.documentElement.dataset, load(KEY));
  for (const listener of listeners) listener();
}
