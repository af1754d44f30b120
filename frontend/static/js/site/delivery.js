/**
 * Sends what any tab has left for the server: moves, giving up, and ended free games.
 * Every page runs it. If several tabs send the same item, the server stores it once.
 */

import { RESULT, sendResults, unsentResults } from "../freeplay/results.js";
import { refreshStatistics } from "../freeplay/statistics.js";
import { Refusal } from "../net/api.js";
import { load, watch } from "../net/storage.js";
import { OUTBOX, waitingSteps } from "../runs/outbox.js";
import { sendQueue } from "../runs/queue-sender.js";

// Ranked moves are retried sooner, since the run's clock stops only when they arrive.
const RETRY_MS = { first: 1500, longestForRuns: 4000, longest: 60_000 };

/** @type {Set<(key: string) => boolean>} */
const tables = new Set();
let round = Promise.resolve();
let isRoundWaiting = false;
let retry = 0;
let failures = 0;

/** Excludes the steps that an open table on this page sends itself. @param {(key: string) => boolean} isItsKey @param {AbortSignal} until */
export function leaveToTable(isItsKey, until) {
  tables.add(isItsKey);
  until.addEventListener("abort", () => tables.delete(isItsKey));
}

const unsentSteps = () =>
  waitingSteps().filter(({ key }) => ![...tables].some((isItsKey) => isItsKey(key)));

/** Tries to send everything, and resolves after that attempt. Failures are retried later. */
export function deliver() {
  if (isRoundWaiting) return round;
  isRoundWaiting = true;
  round = round.then(async () => {
    isRoundWaiting = false;
    clearTimeout(retry);
    const outcomes = await Promise.allSettled([sendSteps(), sendResults()]);
    if (!unsentResults().length)
      outcomes.push(...(await Promise.allSettled([refreshStatistics()])));
    failures = outcomes.some(isWorthRetrying) ? failures + 1 : 0;
    const longest = unsentSteps().length ? RETRY_MS.longestForRuns : RETRY_MS.longest;
    const pause = Math.min(longest, RETRY_MS.first * failures);
    if (failures) retry = setTimeout(deliver, pause * (0.5 + Math.random() / 2));
  });
  return round;
}

async function sendSteps() {
  const outcomes = await Promise.allSettled(unsentSteps().map(sendQueue));
  if (outcomes.some(isWorthRetrying)) throw new Error("steps are still waiting");
}

/** @param {PromiseSettledResult<unknown>} outcome */
const isWorthRetrying = (outcome) =>
  outcome.status === "rejected" &&
  !(outcome.reason instanceof Refusal && outcome.reason.code === "cookies");

export function startDelivery() {
  for (const start of [OUTBOX, RESULT]) {
    // The tab that stored it gets the first try.
    watch(start, (key, isHere) => {
      if (!isHere && load(key)) setTimeout(() => load(key) && deliver(), RETRY_MS.first);
    });
  }
  addEventListener("online", deliver);
  addEventListener("pageshow", ({ persisted }) => persisted && deliver());
  document.addEventListener("visibilitychange", () => document.hidden || deliver());
  deliver();
}
