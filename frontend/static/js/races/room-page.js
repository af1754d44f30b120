/** Starts a room's page: draws the lobby, countdown, table and results from the server's messages. */

/** @import { Room } from "./room.js" */
import "../site/site.js";
import { NameForm } from "../accounts/name-form.js";
import { LiveLink } from "../net/live-link.js";
import { reload, whenStale } from "../site/freshness.js";
import { connectSharing } from "../site/sharing.js";
import { find, pageData, say, write } from "../site/text.js";
import { sound } from "../table/sound.js";
import { connectActions } from "./actions.js";
import { Standings, showPlayers } from "./lists.js";
import { lobbyState } from "./lobby-state.js";
import { RaceTable } from "./race-table.js";

// The run's socket is silent until the start, and a longer silence would count as a drop.
const CONNECT_AHEAD_MS = 2000;
const LAST_CALL_SECONDS = 60;

/** @type {{view: Room, seats: number, links: Record<string, string>, games: Record<string, string>}} */
const { view: opened, seats, links, games } = pageData("room-data");
const panel = find("#room");
const title = document.title;
const standings = new Standings(find("#racers"), links);
const nameForm = new NameForm(find("#name"), () => {});
const table = new RaceTable(opened.id, (isRefused) => {
  if (isRefused) return reload(say("run_not_yours"));
  show();
  scrollTo(0, 0);
  panel.focus({ preventScroll: true });
});
let room = opened;
let nextTick = 0;

const link = new LiveLink(opened, {
  news(news) {
    room = news;
    // The page embeds one variant's rules, so a change of game or of rules needs a reload.
    if (room.rules_digest === opened.rules_digest) show();
    else location.reload();
  },
  gone: () => location.reload(),
  cutOff: show,
});

function show() {
  const { race } = room;
  const isRunning = race && !race.ended_at;
  const untilStart = isRunning ? link.msUntil(race.starts_at) : 0;
  table.follow(race, untilStart <= CONNECT_AHEAD_MS);
  showCountdown(untilStart);
  showLastCall(isRunning ? link.msUntil(race.closes_at) : Infinity);
  showLobby(untilStart > 0);
  clearTimeout(nextTick);
  if (isRunning) {
    const counted = untilStart > 0 ? untilStart : Math.max(0, link.msUntil(race.closes_at));
    nextTick = setTimeout(show, (counted % 1000 || 1000) + 1);
  }
}

/** @param {number} ms */
function showCountdown(ms) {
  const seconds = ms > 0 ? String(Math.ceil(ms / 1000)) : "";
  const isBeginning = find("#seconds").hidden;
  if (!write("#seconds", seconds)) return;
  // The title counts down too, in case the tab is in the background.
  document.title = seconds ? `${seconds}… ${title}` : title;
  sound(seconds ? "move" : "home");
  if (isBeginning && room.race?.socket) scrollTo(0, 0);
}

/** @param {number} ms */
function showLastCall(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  // One more second, since this clock is a little behind the server's.
  const isLastCall = seconds <= LAST_CALL_SECONDS + 1;
  write("#last-call", isLastCall ? say("race_last_call", { seconds }) : "");
  table.showLastCall(isLastCall ? seconds : null);
}

/** @param {boolean} isCountingDown */
function showLobby(isCountingDown) {
  const { race } = room;
  const now = lobbyState(room, seats, isCountingDown);
  write("#headline", race && table.hasJustEnded(race) ? say("race_under_way") : now.headline);
  if (link.isCutOff)
    write("#next-step", say(table.isGivingUp ? "offline_giving_up" : "connecting"));
  else write("#next-step", now.nextStep);
  standings.show(isCountingDown ? null : race);
  const isOtherGame = race && race.game !== room.game;
  write("#last-game", isOtherGame ? say("race_last", { game: games[race.game] ?? race.game }) : "");
  showPlayers(find("#players"), room);
  panel.dataset.round = race ? "again" : "first";
  find("[data-do=ready]").setAttribute("aria-pressed", String(now.isReady));
  find("#actions .copy").hidden = !now.actions.invite;
  find("#sign-in").hidden = !now.actions.join;
  find("#choose-game").hidden = !now.mayChooseGame;
  const botForm = find("#choose-bot");
  if (!now.maySeatBot && botForm.contains(document.activeElement)) panel.focus();
  botForm.hidden = !now.maySeatBot;
  for (const [name, isOffered] of Object.entries(now.actions)) {
    const button = find(`[data-do=${name}]`);
    if (!isOffered && button === document.activeElement) panel.focus({ preventScroll: true });
    button.hidden = !isOffered;
  }
}

/** What to share. A copied invitation is the bare link, so that it works in an address bar. */
function invitation() {
  const url = /** @type {HTMLInputElement} */ (find("#link")).value;
  const text = say("race_share", { game: find("#room-title").textContent ?? "" });
  return "share" in navigator ? { text, url } : { url };
}

connectActions(room.id, () => {
  link.connect();
  nameForm.refresh();
});
connectSharing(find("[data-do=invite]"), find("#actions .copy"), invitation);
connectSharing(find("[data-do=share]"), find("#invitation .copy"), invitation);
whenStale((cause) => cause !== "time" && !table.isOpen && reload());
show();
