/** The statistics page: the server's last figures, with the games not yet sent on top. */

/** @import { Result } from "./results.js" */
/** @import { Totals } from "./statistics.js" */
import "../site/site.js";
import { deliver } from "../net/delivery.js";
import { playerTag } from "../net/player.js";
import { watch } from "../net/storage.js";
import { find, formatTime, say } from "../site/text.js";
import { RESULT, unsentResults } from "./results.js";
import { refreshStatistics, STATISTICS, storedStatistics } from "./statistics.js";

// As in `games/services/statistics.py`.
const IMPOSSIBLE_MS_A_MOVE = 20;

/** @type {Totals} */
const NONE = {
  played: 0,
  won: 0,
  total_ms: 0,
  best_ms: null,
  fewest_moves: null,
  streak: 0,
  best_streak: 0,
  recent_ms: [],
};
const CHART = { width: 300, height: 70, edge: 5 };

/** @param {Totals} tally @param {Result} result @returns {Totals} */
function add(tally, { isWon, ms, moves }) {
  if (!isWon) return { ...tally, played: tally.played + 1, streak: 0 };
  const counted = {
    ...tally,
    played: tally.played + 1,
    won: tally.won + 1,
    timed: tally.timed ?? tally.won,
    fewest_moves: Math.min(moves.length, tally.fewest_moves ?? moves.length),
    streak: tally.streak + 1,
    best_streak: Math.max(tally.streak + 1, tally.best_streak),
  };
  if (ms < moves.length * IMPOSSIBLE_MS_A_MOVE) return counted;
  return {
    ...counted,
    timed: counted.timed + 1,
    total_ms: tally.total_ms + ms,
    best_ms: Math.min(ms, tally.best_ms ?? ms),
    recent_ms: [...tally.recent_ms, ms],
  };
}

/** One bar for each win, oldest first. @param {HTMLElement} figure @param {number[]} times */
function drawChart(figure, times) {
  figure.hidden = times.length < 2;
  const [best, worst] = [Math.min(...times), Math.max(...times, 1)];
  const step = Math.min(24, CHART.width / times.length);
  const bars = times.map((ms, n) => {
    const height = Math.max(2, (ms / worst) * (CHART.height - CHART.edge));
    const kind = ms === best ? ' class="best"' : "";
    return `<rect${kind} x="${n * step}" y="${CHART.height - height}" width="${step * 0.75}" height="${height}" rx="1"><title>${formatTime(ms)}</title></rect>`;
  });
  find("svg", figure).innerHTML = bars.join("");
  find("figcaption", figure).textContent = say("chart", {
    best: formatTime(best),
    worst: formatTime(worst),
  });
}

function render() {
  const tallies = storedStatistics()?.tallies ?? {};
  // The player has games on the server, of which this browser has not been told.
  const isUnknown = Boolean(playerTag()) && !storedStatistics();
  const unsent = unsentResults();
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  for (const section of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-game]")
  )) {
    const game = section.dataset.game ?? "";
    const tally = unsent
      .filter((result) => result.game === game)
      .reduce(add, tallies[game] ?? NONE);
    const timed = tally.timed ?? tally.won;
    const figures = {
      ...tally,
      share: percent.format(tally.won / (tally.played || 1)),
      best: tally.best_ms === null ? null : formatTime(tally.best_ms),
      mean: timed ? formatTime(tally.total_ms / timed) : null,
    };
    find(".none", section).hidden = isUnknown;
    section.classList.toggle("unplayed", !tally.played);
    for (const cell of section.querySelectorAll("dd")) {
      cell.textContent = String(
        figures[/** @type {keyof typeof figures} */ (cell.dataset.figure)] ?? "–",
      );
    }
    drawChart(find("figure", section), tally.recent_ms);
  }
  find("#unsent").hidden = !unsent.length;
}

async function refresh() {
  render();
  await deliver();
  // Figures that came now might or might not have the unsent games.
  const isFresh =
    !unsentResults().length &&
    (await refreshStatistics(true).then(
      () => true,
      () => false,
    ));
  find("#stale").hidden = isFresh || !playerTag();
  render();
}

refresh();
watch(RESULT, () => queueMicrotask(render));
watch(STATISTICS, () => {
  if (storedStatistics()?.at) find("#stale").hidden = true;
  queueMicrotask(render);
});
addEventListener("online", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
