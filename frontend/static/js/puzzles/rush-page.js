/** Starts the page of the rush. The server keeps its time and its score, and this shows them. */

/** @import { Solution } from "./exercise.js" */
/** @import { Question } from "./puzzle-table.js" */
import "../site/site.js";
import { api, postIdempotent, Refusal } from "../net/api.js";
import { leaveFor, reload } from "../site/freshness.js";
import { find, formatTime, pageData, say, setText } from "../site/text.js";
import { sound } from "../table/sound.js";
import { Exercise, hiddenCardsNote, judgeBy } from "./exercise.js";
import { PuzzleTable } from "./puzzle-table.js";
import { offerRetry, reloadOnlyForAnotherPlayer } from "./troubles.js";

/**
 * @typedef {object} Rush
 * @property {string} id
 * @property {string} game
 * @property {"time" | "misses" | "early" | null} ending
 * @property {number} ms_left
 * @property {number} score
 * @property {number} misses
 * @property {number} best_before
 * @property {number} number
 * @property {Question | null} puzzle
 * @property {(Question & {played: string, solution: Solution})[]} missed
 */

// How long a move stays on the table, counted from when it was made.
/** @type {Record<string, number>} */
const SHOWN_MS = { right: 350, wrong: 700, idle: 350, late: 0 };
// A tap or a key that was meant for a card must not start a new rush over the result.
const STRAY_TAP_MS = 700;
const HURRY_MS = 20_000;
// The clock runs meanwhile, so a lost request is given up sooner than elsewhere.
const PATIENCE = { timeout: 3000 };

/** @type {{running: string, terms: string, board: string, best: number, mostMisses: number}} */
const page = pageData("rush");
const game = pageData("rule-file").slug;
const table = new PuzzleTable({ "end-rush": () => send(() => api("DELETE", `rushes/${id}`)) });
const clock = find("#rush-clock");
let id = page.running;
let ticker = 0;
/** Counts requests, so that only the latest one's reply is shown. */
let requests = 0;

/** @param {() => Promise<Rush | null>} request null if it has shown its own reply */
async function send(request) {
  const number = ++requests;
  table.lock();
  try {
    const rush = await request();
    if (rush && number === requests) show(rush);
  } catch (error) {
    if (number !== requests) return;
    // Another tab has started a new one.
    if (error instanceof Refusal && error.status === 404) reload();
    else offerRetry(table, error, () => number === requests && send(request));
  }
}

const start = () => send(() => postIdempotent(`puzzles/${game}/rush`));
const refresh = () => send(() => api("GET", `rushes/${id}`, undefined, PATIENCE));

/** @param {Rush} rush @param {string} move */
function answer({ number }, move) {
  const madeAt = performance.now();
  send(async () => {
    const reply = await postIdempotent(`rushes/${id}/answers`, { number, move }, PATIENCE);
    const { verdict, rush } = reply;
    showFigures(rush);
    if (verdict === "right" || verdict === "wrong") {
      sound(verdict === "right" ? "home" : "refusal");
      table.caption.show({ title: say(`puzzle_${verdict}`), text: "", tone: verdict });
    }
    if (await table.stay(madeAt + SHOWN_MS[verdict] - performance.now())) present(rush, verdict);
    return null;
  });
}

/** @param {Rush} rush */
async function show(rush) {
  if (rush.game !== game) return leaveFor(location.pathname.replace(`/${game}/`, `/${rush.game}/`));
  id = rush.id;
  showFigures(rush);
  if (rush.puzzle) {
    // Start stands where the cards come, and its second tap must not move one.
    table.caption.show({ text: "" });
    find("#table").classList.add("rushing");
    table.show(table.positionOf(rush.puzzle));
    if (!(await table.stay(SHOWN_MS.right))) return;
  }
  present(rush);
}

/** @param {Rush} rush */
function showFigures({ score, ending, ms_left }) {
  setText(find("#rush-score"), String(score));
  find("[data-action=end-rush]").hidden = Boolean(ending);
  // By the wall clock, since the page's own stops while a phone sleeps.
  const endsAt = Date.now() + ms_left;
  const tick = () => {
    const left = Math.max(0, endsAt - Date.now());
    setText(clock, formatTime(left + 999));
    clock.classList.toggle("hurry", left < HURRY_MS && !ending);
    if (!ending) ticker = setTimeout(left ? tick : refresh, left % 1000 || 100);
  };
  clearTimeout(ticker);
  tick();
}

/** @param {Rush} rush @param {string} [verdict] on the last move */
function present(rush, verdict) {
  if (!rush.puzzle) return showResult(rush);
  const position = table.positionOf(rush.puzzle);
  const misses = say("rush_misses", { count: rush.misses, most: page.mostMisses });
  const notes = [say("puzzle_find_any"), hiddenCardsNote(position), rush.misses ? misses : ""];
  table.caption.show({
    title: say("rush_number", { number: rush.number }),
    text: verdict === "idle" ? say("puzzle_idle") : notes.filter(Boolean).join(" "),
  });
  table.ask(position, (move) => answer(rush, move));
}

/** @param {Rush} rush */
function showResult(rush) {
  const { score, best_before, ending, missed } = rush;
  const isBest = score > best_before;
  const best = best_before ? say("rush_best", { score: best_before }) : "";
  const shownAt = performance.now();
  const again = () => performance.now() - shownAt > STRAY_TAP_MS && start();
  find("#table").classList.remove("rushing");
  table.clear();
  table.caption.show({
    title: say("rush_result", { score }),
    text: `${say(`rush_ended_${ending}`)} ${isBest ? say("rush_new_best") : best}`,
    tone: isBest ? "right" : undefined,
    buttons: [
      { label: say("rush_again"), action: again, isPrimary: true },
      ...(missed.length ? [{ label: say("rush_review"), action: () => review(rush, 0) }] : []),
      { label: say("rush_board"), href: page.board },
    ],
  });
}

/** @param {Rush} rush @param {number} index among its misses */
function review(rush, index) {
  const puzzle = rush.missed[index];
  if (!puzzle) return showResult(rush);
  const onward = () => ({ label: say("puzzle_next"), action: () => review(rush, index + 1) });
  const setter = { judge: judgeBy(puzzle.solution), failed() {}, onward };
  table.caption.show({ text: say("rush_your_move") });
  new Exercise(table, puzzle, setter).review(puzzle.played, puzzle.solution);
}

reloadOnlyForAnotherPlayer();
if (id) refresh();
else
  table.caption.show({
    text: `${page.terms} ${page.best ? say("rush_best", { score: page.best }) : ""}`,
    buttons: [
      { label: say("rush_start"), action: start, isPrimary: true },
      { label: say("rush_board"), href: page.board },
    ],
  });
