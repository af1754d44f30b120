/** Tracks the server's date, and counts down to its midnight. The device's date and zone are not used. */

import { api } from "../net/api.js";
import { findAll, formatTime, setText } from "../site/text.js";

/** @typedef {{date: string, ends_at: string, now: string, games: {game: string, ready: boolean}[]}} Today */

const WAITING_POLL_MS = 2000;
const SLEEP_MS = 5000;

/** The gap between two clocks. It jumps when the device sleeps, as only the wall clock keeps running. */
const drift = () => Date.now() - performance.now();

/**
 * Fills every `[data-countdown]`, and asks the server again at midnight, on coming back to the
 * page, and for as long as `onToday` returns true.
 * @param {Today} first what the page was rendered with
 * @param {(today: Today) => boolean | Promise<boolean>} onToday
 * @returns {() => boolean} whether the day has ended, and the new one is not fetched yet
 */
export function followCalendar(first, onToday) {
  let midnight = 0;
  let poll = 0;
  let lastDrift = drift();

  function tick() {
    if (Math.abs(drift() - lastDrift) > SLEEP_MS) askIn(0);
    lastDrift = drift();
    const left = Math.max(0, midnight - performance.now());
    for (const element of findAll("[data-countdown]")) setText(element, formatTime(left + 999));
  }

  /** @param {number} ms */
  function askIn(ms) {
    clearTimeout(poll);
    const ask = () => api("GET", "today", undefined, { player: "" }).then(take);
    poll = setTimeout(() => ask().catch(() => askIn(WAITING_POLL_MS)), ms);
  }

  /** @param {Today} today */
  async function take(today) {
    const left = Date.parse(today.ends_at) - Date.parse(today.now);
    midnight = performance.now() + left;
    tick();
    askIn((await onToday(today)) ? WAITING_POLL_MS : left + Math.random() * WAITING_POLL_MS);
  }

  take(first);
  setInterval(tick, 250);
  addEventListener("pageshow", (event) => event.persisted && askIn(0));
  // A sleeping device's timers stand still, and the Back button can bring up an old page.
  document.addEventListener("visibilitychange", () => document.hidden || askIn(0));
  return () => performance.now() >= midnight;
}
