/** The player's settings. They are stored in this browser, and set as `data-` attributes for the CSS. */

import { load, save } from "../net/storage.js";

const KEY = "preferences";
/** Every setting and its default. `parts/settings.html` has the form. */
const DEFAULTS = {
  theme: "auto",
  felt: "green",
  back: "blue",
  largePrint: false,
  fourColour: false,
  localLetters: false,
  twoTaps: false,
  autoplay: true,
  coach: false,
  slowMotion: false,
  pilesBelow: false,
  leftHanded: false,
  hideClock: false,
  sound: false,
};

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

/** Applies the stored settings, which another tab may have changed. */
export function takeStored() {
  const before = JSON.stringify(preferences);
  Object.assign(preferences, load(KEY));
  if (JSON.stringify(preferences) === before) return;
  Object.assign(document.documentElement.dataset, load(KEY));
  for (const listener of listeners) listener();
}
