/** Starts a tournament's page: the door, the clock, the entrant's table of cards and the standings. */

/** @import { Phase, Tournament } from "./phase.js" */
import "../site/site.js";
import { StartReminder } from "../reminders/start-reminder.js";
import { isBeingUsed, reload, whenStale } from "../site/freshness.js";
import { connectSharing } from "../site/sharing.js";
import { find, pageData, say, setText, write } from "../site/text.js";
import { sound } from "../table/sound.js";
import { Desk } from "./desk.js";
import { Door } from "./door.js";
import { Following } from "./following.js";
import { ownNews } from "./own-news.js";
import { formatMoment, hasResults, heading, isFarOff } from "./phase.js";
import { RoundTable } from "./round-table.js";
import { drawRows, listingOf } from "./rows.js";
import { showSchedule } from "./schedule.js";

const MOST_ROWS = 50;
// Each entrant's share of the time over which the pages load the next game.
const RELOAD_SPREAD_MS = 30;
const LAST_SECONDS = 3;

/** @type {{view: Tournament, game: string, has_reminder: boolean}} */
const { view: opened, game, has_reminder } = pageData("tournament-data");
const title = document.title;
const following = new Following(opened, show);
const reminder = new StartReminder(opened.id, has_reminder);
const desk = new Desk(
  () => following,
  (answer) => following.take(answer),
);
const door = new Door(opened.id, (answer) => {
  // The socket may have been opened before this browser had a player.
  if (answer) following.link.connect();
  following.take(answer ?? following.tournament);
});
const table = new RoundTable(
  (moment) => following.link.msUntil(moment),
  (refusal) => {
    if (refusal?.code === "not_yours") return reload(say("run_not_yours"));
    setText(find("#door-error"), refusal?.message ?? "");
    show();
    scrollTo(0, 0);
    find("#evening").focus({ preventScroll: true });
  },
);
let reloading = 0;

function show() {
  const { tournament, phase, progress } = following;
  const hasGame = !phase.round || phase.round.game === game;
  table.follow(tournament, phase, hasGame);
  if (!hasGame && !table.isOpen) loadNextGame(tournament, phase);
  if (table.isOpen) {
    document.title = title;
    return;
  }
  showClock(tournament, phase);
  const news = following.link.isCutOff ? say("connecting") : ownNews(tournament, phase, progress);
  write("#own-news", news);
  door.show(tournament);
  desk.show();
  reminder.show(tournament.status === "waiting" && tournament.me ? phase.ms : 0);
  showEntrants();
  showSchedule(tournament, phase);
  if (tournament.name) setText(find("#evening-title"), tournament.name);
  write("#when", when(tournament, phase));
  find("#calendar").hidden = tournament.status !== "waiting" || phase.name === "countdown";
  find("#invitation").hidden = tournament.status === "ended";
  find("#to-results").hidden = !hasResults(tournament);
  find("#to-later").hidden = !tournament.later;
  find("#to-later").setAttribute("href", `../${tournament.later ?? opened.id}/`);
}

/** Says nothing during the evening, and no date that the clock gives. @param {Tournament} tournament @param {Phase} phase */
function when({ status, rounds, starts_at, repeats_weekly }, phase) {
  if (status === "playing") return "";
  const date = isFarOff(phase) ? "" : formatMoment(rounds[0].opens_at ?? starts_at);
  return [date, repeats_weekly && say("tournament_weekly")].filter(Boolean).join(" · ");
}

/** The page holds one game's table and rules. @param {Tournament} tournament @param {Phase} phase */
function loadNextGame({ size, me, status }, { name, ms }) {
  const isUrgent = name === "countdown" || name === "open";
  if (following.link.isCutOff || (isBeingUsed() && !(me && isUrgent))) return;
  if (!me && status !== "waiting") return;
  const spread = isUrgent
    ? 0
    : Math.min(size * RELOAD_SPREAD_MS, name === "waiting" ? ms / 2 : Infinity);
  if (!reloading) reloading = setTimeout(reload, Math.random() * spread);
}

/** @param {Tournament} tournament @param {Phase} phase */
function showClock(tournament, phase) {
  const { title: headline, label, clock } = heading(tournament, phase);
  const isCountdown = phase.name === "countdown";
  write("#headline", headline);
  write("#clock-label", label);
  const isNew = write("#round-clock", clock);
  find("#evening").dataset.phase = phase.name;
  // The title counts down too, in case the tab is in the background.
  document.title = isCountdown ? `${clock}… ${title}` : title;
  if (isNew && isCountdown && tournament.me && Number(clock) <= LAST_SECONDS) sound("move");
}

function showEntrants() {
  const { tournament, progress } = following;
  const { kind, rows, own, size } = listingOf(tournament, progress);
  const shown = rows.slice(0, MOST_ROWS);
  if (own && !shown.some(({ entrant }) => entrant === own.entrant)) shown.push(own);
  find("#entrants").dataset.kind = kind;
  drawRows(find("#entrants"), shown, own?.entrant);
  const counts = { size, ended: progress?.ended ?? 0 };
  setText(find("#entrants-title"), say(`tournament_${size ? kind : "nobody"}`, counts));
  write(
    "#others",
    size > shown.length ? say("tournament_others", { count: size - shown.length }) : "",
  );
  find("#players").hidden = !size && tournament.status === "ended";
}

const address = () => ({ url: /** @type {HTMLInputElement} */ (find("#link")).value });
connectSharing(find("#share"), find("#invitation .copy"), address);
whenStale((cause) => cause !== "time" && !table.isOpen && reload());
following.redraw();
