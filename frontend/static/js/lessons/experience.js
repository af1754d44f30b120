/** Says whether the player is new to a variant, from the statistics that this browser has. */

import { unsentResults } from "../freeplay/results.js";
import { storedStatistics } from "../freeplay/statistics.js";
import { progressIn } from "./progress.js";

const FIRST_GAMES = 3;
// Someone who has not won yet keeps the easy deals for longer.
const GAMES_WITHOUT_A_WIN = 10;

/** @param {string} slug */
function recordIn(slug) {
  const { played = 0, won = 0 } = storedStatistics()?.tallies[slug] ?? {};
  const unsent = unsentResults().filter(({ game }) => game === slug);
  return { played: played + unsent.length, won: won + unsent.filter(({ isWon }) => isWon).length };
}

/** @param {string} slug */
export function needsEasyDeals(slug) {
  const { played, won } = recordIn(slug);
  return played < (won ? FIRST_GAMES : GAMES_WITHOUT_A_WIN);
}

/** @param {string} slug */
export function needsLesson(slug) {
  const { isDone, isDeclined } = progressIn(slug);
  return !isDone && !isDeclined && !recordIn(slug).won && needsEasyDeals(slug);
}
