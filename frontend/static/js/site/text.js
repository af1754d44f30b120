/** Helpers for every script: translated messages, formatted figures, page data and elements. */

import { Refusal } from "../net/api.js";

/** @type {Record<string, string>} */
const messages = {};

/** @param {string} id of a `json_script` element @returns {any} */
export function pageData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @param {string} key in `frontend/messages/` @param {Record<string, string | number>} [values] */
export function say(key, values = {}) {
  // A part that is drawn later brings its own messages.
  if (!(key in messages))
    Object.assign(messages, ...findAll("script[id^=messages-]").map(({ id }) => pageData(id)));
  const message = messages[key];
  if (message === undefined) throw new Error(`no message called ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** The text to show for a failed request. @param {unknown} error @param {string} [otherwise] the message for when no response came */
export function errorText(error, otherwise = "unreachable") {
  if (!(error instanceof Refusal)) return say(otherwise);
  // The server's own words for these are meant for programmers.
  return ["cookies", "csrf", "malformed"].includes(error.code)
    ? say(`refused_${error.code}`)
    : error.message;
}

/** `1:05`, or `1:05.32` with two decimals. It rounds down, as a stopwatch does. @param {number} ms */
export function formatTime(ms, decimals = 0) {
  /** @param {number} number */
  const two = (number) => String(number).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const whole = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  const fraction = String(Math.floor(ms % 1000))
    .padStart(3, "0")
    .slice(0, decimals);
  return decimals ? `${whole}.${fraction}` : whole;
}

/** @param {number} share from 0 to 1 */
export const formatPercent = (share) =>
  share.toLocaleString(document.documentElement.lang, { style: "percent" });

/** Finds an element, and throws if there is none. @param {string} selector @param {ParentNode} [root] */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** Creates an element with this text. @param {string} tag */
export const element = (tag, textContent = "") =>
  Object.assign(document.createElement(tag), { textContent });

/** @param {string} selector */
export const findAll = (selector) =>
  /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Writes only a changed text, or a screen reader would repeat it. Returns whether it changed. @param {Element} target @param {string} text */
export function setText(target, text) {
  const isNew = target.textContent !== text;
  if (isNew) target.textContent = text;
  return isNew;
}

/** Sets an element's text, hides it if empty, and says whether it changed. @param {string} selector @param {string} text */
export function write(selector, text) {
  find(selector).hidden = !text;
  return setText(find(selector), text);
}

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
