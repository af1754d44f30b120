/** Starts the statistics page, which adds the unsent games to the server's last figures. */

/** @import { Result } from "./results.js" */
/** @import { Totals } from "./statistics.js" */
import "../site/site.js";
import { playerTag } from "../net/player.js";
import { watch } from "../net/storage.js";
import { deliver } from "../site/delivery.js";
import { find, findAll, formatPercent, formatTime, say } from "../site/text.js";
import { RESULT, unsentResults } from "./results.js";
import { refreshStatistics, STATISTICS, storedStatistics } from "./statistics.js";

// As in `games/freeplay/statistics.py`.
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

/** @param {Totals} totals @param {Result} result @returns {Totals} */
function add(totals, { isWon, ms, moves, coached }) {
  if (!isWon) return { ...totals, played: totals.played + 1, streak: 0 };
  const counted = {
    ...totals,
    played: totals.played + 1,
    won: totals.won + 1,
    timed: totals.timed ?? totals.won,
    fewest_moves: Math.min(moves.length, totals.fewest_moves ?? moves.length),
    streak: totals.streak + 1,
    best_streak: Math.max(totals.streak + 1, totals.best_streak),
  };
  if (coached || ms < moves.length * IMPOSSIBLE_MS_A_MOVE) return counted;
  return {
    ...counted,
    timed: counted.timed + 1,
    total_ms: totals.total_ms + ms,
    best_ms: Math.min(ms, totals.best_ms ?? ms),
    recent_ms: [...totals.recent_ms, ms],
  };
}

/** One bar for each win, oldest first. @param {HTMLElement} figure @param {number[]} times */
function drawChart(figure, times) {
  figure.hidden = times.length < 2;
  const [best, worst] = [Math.min(...times), Math.max(...times, 1)];
  const step = Math.min(24, CHART.width / times.length);
  const bars = times.map((ms, n) => {
    const height = Math.max(2, (ms / worst) * (CHART.height - CHART.edge));
    const kind = ms === best ? ' class="highlight"' : "";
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
  // The player may have games on the server that this browser has no figures for.
  const isUnknown = Boolean(playerTag()) && !storedStatistics();
  const unsent = unsentResults();
  for (const section of findAll("[data-game]")) {
    const game = section.dataset.game ?? "";
    const totals = unsent
      .filter((result) => result.game === game)
      .reduce(add, tallies[game] ?? NONE);
    const timed = totals.timed ?? totals.won;
    /** @type {Record<string, unknown>} */
    const figures = {
      ...totals,
      share: formatPercent(totals.won / (totals.played || 1)),
      best: totals.best_ms === null ? null : formatTime(totals.best_ms),
      mean: timed ? formatTime(totals.total_ms / timed) : null,
    };
    section.hidden = !totals.played;
    for (const cell of section.querySelectorAll("dd")) {
      cell.textContent = String(figures[cell.dataset.figure ?? ""] ?? "–");
    }
    drawChart(find("figure", section), totals.recent_ms);
  }
  find("#no-games").hidden = isUnknown || findAll("[data-game]").some(({ hidden }) => !hidden);
  find("#unsent").hidden = !unsent.length;
}

async function refresh() {
  render();
  await deliver();
  // While games are unsent, it is unknown whether fresh figures would include them.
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
