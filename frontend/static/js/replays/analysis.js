/** Asks the server for a game's analysis, and waits for it. */

import { api, Refusal } from "../net/api.js";
import { say, sleep } from "../site/text.js";

/**
 * @typedef {"won" | "lost" | "unknown"} Verdict
 * @typedef {{first: number, last: number, verdict: Verdict}} Stretch
 * @typedef {{step: number, number: number, move: string, better: string, line: string[], regained_at: number | null, reason: string | null, cards: number[]}} Mistake
 * @typedef {Record<Verdict, number> & {thinks: {at: number, ms: number}[]}} TimeSpent
 *
 * @typedef {object} Report
 * @property {Stretch[]} stretches
 * @property {Mistake[]} mistakes
 * @property {string[]} way_on
 * @property {number[]} progress
 * @property {TimeSpent | null} time
 * @property {number} moves
 * @property {number} taken_back
 * @property {number} par
 */

const PAUSE_MS = { first: 80, longest: 600, troubled: 2000 };

/** @param {Report} report @param {number} at a number of steps */
export const verdictAt = ({ stretches }, at) =>
  stretches.find(({ last }) => last >= at)?.verdict ?? "unknown";

/** The analysis in one sentence. @param {Report} report */
export function headline({ mistakes: { length: count }, stretches }) {
  if (count) return say(count > 1 ? "mistakes_many" : "mistakes_one", { count });
  return say(stretches.length > 1 ? "mistakes_unproved" : "mistakes_none");
}

/**
 * Polls until the report is ready, also through outages. Throws if the server refuses.
 * @param {string} key of a run or a free game
 * @param {(percent: number, trouble: string) => void} onProgress
 * @param {{withLines?: boolean}} [options] without its winning lines, none counts as shown
 * @returns {Promise<Report>}
 */
export async function analysisOf(key, onProgress, { withLines = true } = {}) {
  const path = `analyses/${key}${withLines ? "" : "?lines=false"}`;
  let [method, percent, pause] = ["POST", 0, PAUSE_MS.first];
  for (;;) {
    let trouble = "";
    try {
      const job = await api(method, path, undefined, { isIdempotent: true });
      if (job.report) return job.report;
      [method, percent] = ["GET", job.percent];
      if (job.status === "unanswered") trouble = say("solver_away");
    } catch (error) {
      if (error instanceof Refusal && error.status < 500) throw error;
      trouble = say("unreachable");
    }
    onProgress(percent, trouble);
    await sleep(trouble ? PAUSE_MS.troubled : pause);
    pause = Math.min(PAUSE_MS.longest, pause * 1.3);
  }
}
