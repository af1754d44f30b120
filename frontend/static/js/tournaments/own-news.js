/** Says in a sentence how the evening stands for this visitor. */

/** @import { Phase, Progress, Result, Tournament } from "./phase.js" */
import { formatPercent, formatTime, say } from "../site/text.js";
import { hasResults, nameOf } from "./phase.js";

/** @param {Tournament} tournament @param {Phase} phase @param {Progress | null} progress */
export function ownNews(tournament, { name }, progress) {
  const { me, size, standings, rounds } = tournament;
  const place = me && say("tournament_own_place", { place: me.place, size, points: me.points });
  if (me?.is_removed) return say("tournament_removed");
  if (name === "ended") {
    const winners = standings.filter((each) => each.place === 1 && each.points).map(nameOf);
    const first = winners.length ? say("tournament_winner", { name: winners.join(", ") }) : "";
    return hasResults(tournament) ? `${first} ${place ?? ""}`.trim() : "";
  }
  if (!me || me.has_left) return "";
  if (name === "open" || name === "closing") {
    const { status = "playing", ms = 0, percent = 0 } = progress?.me ?? {};
    const outcome = status === "given_up" ? "unfinished" : status;
    return inWords({ outcome, ms: ms ?? 0, percent, knew_deal: false });
  }
  if (!hasResults(tournament) || name === "countdown") return say("tournament_stay");
  // The heading above already names the next round.
  const [{ number }] = rounds.filter((each) => each.is_closed && !each.is_void).slice(-1);
  const news = me.last && inWords(me.last);
  return `${news ? say("tournament_of_round", { number, news }) : ""} ${place}`.trim();
}

/** @param {Omit<Result, "points">} result */
function inWords({ outcome, ms, percent, knew_deal }) {
  if (knew_deal) return say("tournament_own_knew");
  if (!["won", "held", "unfinished"].includes(outcome)) return "";
  const figures = { time: formatTime(ms, 2), percent: formatPercent(percent / 100) };
  return say(`tournament_own_${outcome}`, figures);
}
