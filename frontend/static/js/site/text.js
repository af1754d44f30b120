/** Words and figures for the player. The server puts the words in the page. */

import { Refusal } from "../net/api.js";

/** @type {Record<string, string> | undefined} */
let messages;

/** @param {string} id of a `json_script` element @returns {any} */
export function pageData(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

/** @param {string} key in `frontend/messages/` @param {Record<string, string | number>} [values] */
export function say(key, values = {}) {
  messages ??= Object.assign(
    {},
    ...[...document.querySelectorAll("script[id^=messages-]")].map(({ id }) => pageData(id)),
  );
  const message = messages?.[key];
  if (message === undefined) throw new Error(`no message called ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Why a request failed. @param {unknown} fault @param {string} [otherwise] the words for no answer */
export function causeOf(fault, otherwise = "unreachable") {
  if (!(fault instanceof Refusal)) return say(otherwise);
  // The server's own words for these are meant for programmers.
  return ["cookies", "csrf", "malformed"].includes(fault.code)
    ? say(`refused_${fault.code}`)
    : fault.message;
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

/** The element that the page is known to have. @param {string} selector @param {ParentNode} [root] */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`the page has no ${selector}`);
  return /** @type {HTMLElement} */ (element);
}

/** A new element that holds the text as text. @param {string} tag */
export const element = (tag, textContent = "") =>
  Object.assign(document.createElement(tag), { textContent });
