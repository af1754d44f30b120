/** Starts the page that sets the player's own mistakes as puzzles. */

/** @import { Question } from "./puzzle-table.js" */
import "../site/site.js";
import { api, postIdempotent, Refusal } from "../net/api.js";
import { find, pageData, say } from "../site/text.js";
import { cardSign, moveByCards } from "../table/speech.js";
import { Exercise } from "./exercise.js";
import { PuzzleTable } from "./puzzle-table.js";
import { offerRetry, reloadOnlyForAnotherPlayer } from "./troubles.js";

/**
 * @typedef {{puzzle: (Question & {id: string}) | null, comes_back_at: string | null}} Due
 * @typedef {{kind: string, id: string, date: string, played: string}} Source
 */

/** @type {{analysis: string, puzzles: string}} */
const pages = pageData("pages");
const table = new PuzzleTable();
const analysis = /** @type {HTMLAnchorElement} */ (find("#to-analysis"));
const { lang } = document.documentElement;

async function begin() {
  try {
    set(await api("GET", `puzzles/${pageData("rule-file").slug}/mistakes/next`));
  } catch (error) {
    offerRetry(table, error, begin);
  }
}

/** @param {Question} puzzle @param {Source} source */
function describe(puzzle, { kind, date, played }) {
  const day = new Date(`${date}T12:00`).toLocaleDateString(lang, { day: "numeric", month: "long" });
  const move = moveByCards(table.positionOf(puzzle), played, cardSign);
  return say(`mistake_in_${kind}`, { date: day, move });
}

/** @param {Due} due */
function set({ puzzle, comes_back_at }) {
  analysis.hidden = true;
  if (!puzzle) return showNone(comes_back_at);
  /** @type {Due} */
  let next;
  new Exercise(table, puzzle, {
    // Here most moves may keep the win.
    task: { title: say("mistake_task"), text: say("puzzle_find_any") },
    async judge(move) {
      const reply = await postIdempotent(`mistakes/${puzzle.id}/tries`, { move });
      if (reply.verdict === "idle") return null;
      next = reply.next;
      analysis.href = pages.analysis.replace("KEY", reply.source.id);
      analysis.hidden = false;
      return { solution: reply.solution, note: describe(puzzle, reply.source) };
    },
    failed(error, retry) {
      // Its game has been deleted, or its cards are secret again.
      const isGone = error instanceof Refusal && !error.code && [403, 404].includes(error.status);
      if (isGone) begin();
      else offerRetry(table, error, retry);
    },
    onward: () => ({ label: say("puzzle_next"), action: () => set(next) }),
  }).ask();
}

/** @param {string | null} comesBackAt */
function showNone(comesBackAt) {
  table.clear();
  /** @type {Intl.DateTimeFormatOptions} */
  const format = { weekday: "long", hour: "numeric", minute: "2-digit" };
  const time = comesBackAt && new Date(comesBackAt).toLocaleString(lang, format);
  table.caption.show({
    title: say("mistakes_none"),
    text: time ? say("mistakes_resting", { time }) : say("mistakes_come_from"),
    buttons: [{ label: say("puzzle_more"), href: pages.puzzles, isPrimary: true }],
  });
}

reloadOnlyForAnotherPlayer();
begin();
