/** Starts the page of a day's puzzle. */

/** @import { Turn } from "./rated.js" */
import "../site/site.js";
import { api } from "../net/api.js";
import { connectSharing } from "../site/sharing.js";
import { find, pageData, say } from "../site/text.js";
import { Exercise } from "./exercise.js";
import { PuzzleTable } from "./puzzle-table.js";
import { sendTry, showRating } from "./rated.js";
import { offerRetry, reloadOnlyForAnotherPlayer } from "./troubles.js";

/** @type {{date: string, url: string, title: string, more: string}} */
const day = pageData("day");
const dialog = /** @type {HTMLDialogElement} */ (find("#sharing"));
const table = new PuzzleTable({ "ask-share": () => dialog.showModal() });
let isSolved = false;

async function begin() {
  /** @type {Turn} */
  let turn;
  try {
    turn = await api("GET", `day-puzzles/${day.date}`);
  } catch (error) {
    return offerRetry(table, error, begin);
  }
  showRating(turn.me);
  new Exercise(table, turn.puzzle, {
    note: turn.puzzle.is_rated ? "" : say("puzzle_tried_before"),
    async judge(move) {
      const judgement = await sendTry(turn.puzzle, move);
      isSolved = judgement?.isSolved ?? false;
      return judgement;
    },
    failed: (error, retry) => offerRetry(table, error, retry),
    onward: () => ({ label: say("puzzle_more"), href: day.more }),
  }).ask();
}

connectSharing(find("[data-action=share]", dialog), find(".copy", dialog), () => ({
  text: `${day.title}. ${say(isSolved ? "puzzle_share_solved" : "puzzle_share")}`,
  url: day.url,
}));
reloadOnlyForAnotherPlayer();
begin();
