/** What a tournament's socket sends, and where the evening stands by the server's clock. */

import { formatTime, pageData, say } from "../site/text.js";

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} game
 * @property {number | null} grade
 * @property {number} seconds
 * @property {string | null} opens_at
 * @property {string | null} closes_at
 * @property {boolean} is_closed
 * @property {boolean} is_void
 * @property {string | null} own_deal
 *
 * @typedef {{outcome: string, percent: number, ms: number, points: number, knew_deal: boolean}} Result
 * @typedef {{entrant: number, place: number, name: string | null, points: number, wins: number, last: Result | null}} Standing
 * @typedef {{run: string, round: number, name: string, ms: number, moves: number}} HeldWin
 *
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} socket
 * @property {string} now
 * @property {string} starts_at
 * @property {"waiting" | "playing" | "ended"} status
 * @property {string | null} next_at
 * @property {string | null} ended_at
 * @property {string | null} later
 * @property {number} break_seconds
 * @property {boolean} is_paused
 * @property {boolean} is_cancelled
 * @property {boolean} repeats_weekly
 * @property {number} version
 * @property {number} size
 * @property {Round[]} rounds
 * @property {Standing[]} standings
 * @property {(Standing & {has_left: boolean, is_removed: boolean}) | null} me
 * @property {{held: HeldWin[], removed: {entrant: number, name: string}[]} | null} directing
 *
 * @typedef {{entrant: number, name: string | null, status: string, percent: number, ms: number | null, place: number | null}} Racer
 * @typedef {{round: number, size: number, ended: number, runs: Racer[], me: Racer | null}} Progress
 *
 * @typedef {object} Phase
 * @property {"waiting" | "paused" | "dealing" | "countdown" | "open" | "closing" | "ended"} name
 * @property {Round | undefined} round the one that is open, or next
 * @property {number} ms until the round opens or, if it is open, until it closes
 */

const DAY_MS = 86_400_000;
// A longer wait is given in words, as 23:18 would pass for a time of day.
const LONG_WAIT_MS = 600_000;

/** @param {Tournament} tournament @param {(moment: string) => number} msUntil @returns {Phase} */
export function phaseOf(tournament, msUntil) {
  const round = tournament.rounds.find(({ is_closed }) => !is_closed);
  if (tournament.status === "ended") return { name: "ended", round, ms: 0 };
  if (!round || round.is_void) return { name: "closing", round, ms: 0 };
  if (round.opens_at && round.closes_at) {
    const [opens, closes] = [msUntil(round.opens_at), msUntil(round.closes_at)];
    if (opens > 0) return { name: "countdown", round, ms: opens };
    return { name: closes > 0 ? "open" : "closing", round, ms: Math.max(0, closes) };
  }
  if (tournament.is_paused) return { name: "paused", round, ms: 0 };
  const ms = Math.max(0, msUntil(tournament.next_at ?? tournament.now));
  return { name: ms ? "waiting" : "dealing", round, ms };
}

/** The time until the clock shows another second. @param {Phase} phase */
export const untilTick = ({ ms }) => (ms % 1000 || 1000) + 1;

/** Whether the start is given as a date, with no clock. @param {Phase} phase */
export const isFarOff = ({ name, ms }) => name === "waiting" && ms > DAY_MS;

/** @param {Tournament} tournament */
export const hasResults = ({ rounds }) => rounds.some((each) => each.is_closed && !each.is_void);

/** @param {string} game */
export const gameName = (game) => pageData("game-names")[game] ?? game;

/** @param {{name: string | null}} row */
export const nameOf = ({ name }) => name ?? say("tournament_unnamed");

/** A countdown rounds up, so that it shows zero only at the end. @param {number} ms */
export const timeLeft = (ms) => formatTime(Math.ceil(ms / 1000) * 1000);

/** The words for a phase, on every screen. @param {Tournament} tournament @param {Phase} phase */
export function heading(tournament, { name, round, ms }) {
  const { rounds, next_at, is_cancelled } = tournament;
  if (name === "ended") {
    const title = say(is_cancelled ? "tournament_cancelled" : "tournament_over");
    return { title, label: "", clock: "" };
  }
  const title = round
    ? say("tournament_round", {
        number: round.number,
        of: rounds.length,
        game: gameName(round.game),
      })
    : "";
  if (next_at && isFarOff({ name, round, ms }))
    return {
      title,
      label: say("tournament_starts_on", { date: formatMoment(next_at) }),
      clock: "",
    };
  if (name === "waiting" && ms > LONG_WAIT_MS) {
    const total = Math.ceil(ms / 60_000);
    const figures = { hours: Math.floor(total / 60), minutes: total % 60 };
    const clock = say(figures.hours ? "tournament_hours" : "tournament_minutes", figures);
    return { title, label: say("tournament_waiting"), clock };
  }
  const clock = name === "countdown" ? String(Math.ceil(ms / 1000)) : ms ? timeLeft(ms) : "";
  return { title, label: say(`tournament_${name}`), clock };
}

/** In the device's own time zone. @param {string} moment */
export function formatMoment(moment) {
  const { lang } = document.documentElement;
  return new Date(moment).toLocaleString(lang === "en" ? undefined : lang, {
    ...{ weekday: "long", day: "numeric", month: "long" },
    ...{ hour: "numeric", minute: "2-digit" },
  });
}
