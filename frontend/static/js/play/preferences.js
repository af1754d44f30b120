/** The player's settings. They stay in this browser, and reach the styles as attributes. */

import { load, save } from "../net/storage.js";
import { DEFAULTS } from "./default-preferences.js";

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...load("preferences") };

/** @type {(() => void)[]} */
const listeners = [];

/** Calls it now, and after every change. @param {() => void} listener */
export function followPreferences(listener) {
  listeners.push(listener);
  listener();
}

/** @param {string} name @param {string | boolean} value */
export function prefer(name, value) {
  Object.assign(preferences, { [name]: value });
  save("preferences", preferences);
  document.documentElement.dataset[name] = String(value);
  for (const listener of listeners) listener();
}
