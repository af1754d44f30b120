/** Starts the page of a game's rated puzzles. Without the server, it sets stored, unrated ones. */

/** @import { Turn } from "./rated.js" */
import "../site/site.js";
import { postIdempotent, Refusal } from "../net/api.js";
import { playerTag } from "../net/player.js";
import { find, pageData, say, setText } from "../site/text.js";
import { Exercise, judgeBy } from "./exercise.js";
import {
  hasOfflinePuzzles,
  keepOnly,
  markDone,
  nextOfflinePuzzle,
  stockUp,
} from "./offline-puzzles.js";
import { PuzzleTable } from "./puzzle-table.js";
import { sendTry, showRating } from "./rated.js";
import { isAway, offerRetry } from "./troubles.js";

// How long the server is waited for when there are stored puzzles to play instead.
const PATIENCE_MS = 3000;

/** @type {string} */
const game = pageData("rule-file").slug;
keepOnly(game, pageData("rule-file").digest);
const table = new PuzzleTable();

/** @param {number} [timeout] @returns {Promise<Turn>} */
const fetchTurn = (timeout) => postIdempotent(`puzzles/${game}/next`, undefined, { timeout });

/** @param {string} [note] */
async function begin(note) {
  try {
    setRated(await fetchTurn(hasOfflinePuzzles(game) ? PATIENCE_MS : undefined), note);
  } catch (error) {
    if (isAway(error) && hasOfflinePuzzles(game)) setOffline();
    else offerRetry(table, error, begin);
  }
}

/** @param {Turn} turn @param {string} [note] */
function setRated({ puzzle, me }, note) {
  // The page is the same for everyone, so it has to name the player whose puzzle this is.
  const options = { player: playerTag() };
  /** @type {Turn} */
  let next;
  setText(find("#puzzle-kind"), say("puzzle_kind_rated"));
  showRating(me);
  stockUp(game, location.pathname);
  new Exercise(table, puzzle, {
    note: note ?? (puzzle.is_rated ? "" : say("puzzle_all_seen")),
    async judge(move) {
      const judgement = await sendTry(puzzle, move, options);
      if (judgement) next = judgement.next;
      return judgement;
    },
    failed(error, retry) {
      if (error instanceof Refusal && error.code === "player_changed") return begin(error.message);
      const offline = { label: say("puzzle_play_offline"), action: setOffline };
      offerRetry(table, error, retry, isAway(error) && hasOfflinePuzzles(game) ? [offline] : []);
    },
    onward: () => ({ label: say("puzzle_next"), action: () => setRated(next) }),
  }).ask();
}

function setOffline() {
  const puzzle = nextOfflinePuzzle(game);
  /** The rated puzzle to go on with, if the server has come back. @type {Turn | null} */
  let next = null;
  const lookForServer = async () => {
    next = await fetchTurn().catch(() => null);
  };
  setText(find("#puzzle-kind"), say("puzzle_kind_offline"));
  showRating(null);
  new Exercise(table, puzzle, {
    note: say("puzzle_offline"),
    judge(move) {
      markDone(game, puzzle.id);
      lookForServer();
      return judgeBy(puzzle.solution)(move);
    },
    failed() {},
    onward: () => ({
      label: say("puzzle_next"),
      action: () => (next ? setRated(next) : setOffline()),
    }),
  }).ask();
}

begin();
