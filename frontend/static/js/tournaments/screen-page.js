/** Starts the big screen, which shows a whole evening with nobody at the keyboard. */

/** @import { Tournament } from "./phase.js" */
/** @import { Listing, Row } from "./rows.js" */
import "../site/site.js";
import { whenStale } from "../site/freshness.js";
import { find, pageData, say, setText, write } from "../site/text.js";
import { Following } from "./following.js";
import { heading } from "./phase.js";
import { drawRows, listingOf } from "./rows.js";

// Columns and rows, from the largest letters to the smallest that carry across a room.
/** @type {Record<string, number[][]>} */
const GRIDS = {
  beside: [
    [1, 7],
    [2, 8],
    [3, 14],
  ],
  wide: [
    [1, 7],
    [2, 10],
    [3, 14],
  ],
  below: [
    [1, 6],
    [2, 9],
  ],
};
const MEDALS = 3;
const PODIUM_ROOM = 5;
const LONG_TITLE = 28;
// A large field has a longer countdown, and only its end takes over the screen.
const LAST_MS = 10_000;
const PAGE_MS = 8000;
const POINTER_MS = 3000;

/** @type {Tournament} */
const opened = pageData("tournament-data");
const following = new Following(opened, show, "?all=true");
const screen = find("#screen");
const alphabet = new Intl.Collator(document.documentElement.lang);
let pointerRests = 0;

function show() {
  const { tournament, phase, progress } = following;
  // The server draws the page anew with the winner's replay, and again if that may change.
  if (phase.name === "ended" && winnerOf(tournament) !== winnerOf(opened)) return location.reload();
  const listing = listingOf(tournament, progress);
  const { title, label, clock } = heading(tournament, phase);
  const isGathering = listing.kind === "joined" && tournament.status === "waiting";
  screen.dataset.scene =
    phase.name === "ended" || (phase.name === "countdown" && phase.ms <= LAST_MS)
      ? phase.name
      : isGathering
        ? "gathering"
        : "playing";
  if (tournament.name) setText(find("#screen-title"), tournament.name);
  screen.classList.toggle("long-title", tournament.name.length > LONG_TITLE);
  write("#headline", title);
  write("#clock-label", following.link.isCutOff ? say("connecting") : label);
  write("#round-clock", clock);
  const counts = { size: listing.size, ended: progress?.ended ?? 0 };
  setText(
    find("#entrants-title"),
    say(`tournament_${listing.size ? listing.kind : "nobody"}`, counts),
  );
  showEntrants(listing, phase.name === "ended" ? "below" : isGathering ? "beside" : "wide");
}

/** @param {Tournament} tournament */
const winnerOf = ({ status, standings, rounds }) =>
  JSON.stringify([
    status,
    standings[0]?.entrant,
    standings[0]?.wins,
    rounds.map(({ is_void }) => is_void),
  ]);

/** @param {Listing} listing @param {string} room */
function showEntrants({ kind, rows }, room) {
  // Names keep their places during a round, so that everyone can find their own.
  if (kind === "progress")
    rows.sort((a, b) => alphabet.compare(a.name, b.name) || a.entrant - b.entrant);
  if (kind === "joined") rows.reverse();
  const [podium, best] = [find("#podium"), room === "below" ? rows.splice(0, onPodium(rows)) : []];
  drawRows(podium, best);
  podium.style.setProperty("--steps", String(best.length));
  podium.classList.toggle("alone", !rows.length);
  const grids = GRIDS[room];
  const [columns, height] = grids.find(([x, y]) => x * y >= rows.length) ?? grids[grids.length - 1];
  const [fits, list] = [columns * height, find("#entrants")];
  const pages = Math.ceil(rows.length / fits) || 1;
  const page = Math.floor(performance.now() / PAGE_MS) % pages;
  list.dataset.kind = kind;
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(height));
  drawRows(list, rows.slice(page * fits, (page + 1) * fits));
  write("#page", pages > 1 ? `${page + 1} / ${pages}` : "");
  list.style.setProperty("--height", `${list.clientHeight}px`);
}

/** Players who share a place all stand on it, or none of them. @param {Row[]} rows */
function onPodium(rows) {
  const firstOff = Math.min(rows[PODIUM_ROOM]?.place ?? Infinity, MEDALS + 1);
  return rows.filter(({ place, status }) => place && place < firstOff && status !== "scoreless")
    .length;
}

/** The browser lets go of it whenever the page is hidden. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

function showPointer() {
  screen.classList.remove("is-still");
  clearTimeout(pointerRests);
  pointerRests = setTimeout(() => screen.classList.add("is-still"), POINTER_MS);
}

addEventListener("pointermove", showPointer);
find("#fill").hidden = !("requestFullscreen" in document.documentElement);
find("#fill").addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("visibilitychange", stayAwake);
whenStale(() => {});
stayAwake();
showPointer();
following.redraw();
if (document.querySelector("#recording")) import("./winner-replay.js");
