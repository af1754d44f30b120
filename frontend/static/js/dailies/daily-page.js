/** Starts a daily's page: the start screen, the table, the result and the leaderboard. */

/** @import { Standing } from "../runs/run-link.js" */
/** @import { Own, Result } from "./result.js" */
import "../site/site.js";
import { NameForm } from "../accounts/name-form.js";
import { Leaderboard } from "../boards/leaderboard.js";
import { History } from "../engine/history.js";
import { readVariant } from "../engine/variant.js";
import { hintOrGuess } from "../hints/hints.js";
import { connectOffers } from "../lessons/offers.js";
import { api, postIdempotent, Refusal } from "../net/api.js";
import { watch } from "../net/storage.js";
import { OUTBOX, waitingSteps } from "../runs/outbox.js";
import { playRanked } from "../runs/ranked-run.js";
import { isBeingUsed, reload, whenStale } from "../site/freshness.js";
import { remark } from "../site/news.js";
import { errorText, find, findAll, formatTime, pageData, say } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { practise } from "../table/practice.js";
import { Table } from "../table/table.js";
import { followCalendar } from "./calendar.js";

const SLOW_MS = 1000;
const QUEUE_MS = 45_000;

/** @type {{game: string, date: string, url: string, run: string, heading: string, title: string, void_reason: string, medals: object | null, own: Own}} */
const daily = pageData("daily");
const panel = find("#challenge");
const table = new Table(find("#table"), readVariant(pageData("rule-file")));
const leaderboard = new Leaderboard(
  find("#leaderboard"),
  `${daily.game}/${daily.date}`,
  showRank,
  checkState,
);
const nameForm = new NameForm(find("#name"), () => leaderboard.refresh());
let isBusy = false;
/** @type {Promise<Result | null> | undefined} */
let result;

/** Loads the result's code on demand, to keep the start screen quick. A win is shown even if this fails. */
function loadResult() {
  result ??= import("./result.js").then(
    ({ Result }) => new Result(daily),
    () => null,
  );
  return result;
}

/** @param {string} run */
function linkTo(run) {
  daily.run = document.body.dataset.run = run;
  for (const link of panel.querySelectorAll("[data-run-link]")) {
    link.setAttribute("href", link.getAttribute("data-run-link")?.replace("RUN", run) ?? "");
  }
}

/** @param {number} rank @param {number} total @param {{assisted: boolean, verified: boolean}} entry */
function showRank(rank, total, entry) {
  find("#rank-figure").hidden = total < 2;
  find("#result-rank").textContent = String(rank);
  find("#result-total").textContent = total > 1 ? say("of_total", { total }) : "";
  result?.then((loaded) => loaded?.showPlace(rank, total, entry));
}

/** @param {string} text */
function tell(text) {
  find("#message").textContent = text;
}

/** Shows the table in place of the lobby until `session` ends. @param {"ranked" | "practice"} mode @param {() => Promise<void>} session */
async function atTable(mode, session) {
  if (isBusy) return;
  isBusy = true;
  panel.setAttribute("aria-busy", "true");
  table.element.dataset.mode = mode;
  tell("");
  leaderboard.stop();
  try {
    await session();
  } catch (error) {
    const isNew = mode === "ranked" && !daily.run;
    const cause = errorText(error, isNew ? "needs_connection" : "unreachable");
    if (error instanceof Refusal && error.code === "unranked") reload(cause);
    else if (error instanceof Refusal && error.code === "not_yours") reload(say("run_not_yours"));
    else tell(cause);
  }
  table.close();
  isBusy = false;
  panel.setAttribute("aria-busy", "false");
  leaderboard.watch();
  panel.focus({ preventScroll: true });
}

/** Creates or resumes the run. The timeout is long, because requests queue up at midnight. */
function openRun() {
  const notice = setTimeout(() => tell(say("connecting")), SLOW_MS);
  // With `ranked=true`, the server refuses to start an unranked run that the page did not announce.
  const path = `dailies/${daily.game}/${daily.date}/run?ranked=${!daily.own.unranked}`;
  return postIdempotent(path, undefined, { timeout: QUEUE_MS }).finally(() => clearTimeout(notice));
}

/** Shows the dialogs' warnings about rank only if the run can be ranked, and reports a voided day. @param {Standing} standing */
function showStanding({ unranked, void_reason: reason }) {
  const isBarred = ["seen", "banned"].includes(daily.own.unranked ?? "");
  for (const part of findAll("[data-if-ranks]")) {
    part.hidden = part.dataset.ifRanks !== String(!unranked && !isBarred);
  }
  if (reason === daily.void_reason) return;
  showVoid(reason);
  remark("voided", reason ? say("day_voided", { reason }) : say("day_restored"));
}

/** @param {string} reason */
function showVoid(reason) {
  daily.void_reason = reason;
  find("#voided").hidden = !reason;
  find("#voided span").textContent = reason;
}

/** Checks the page against the server, since another tab or a curator may have changed its state. */
async function checkState() {
  const now = await api("GET", `dailies/${daily.game}/${daily.date}`).catch(() => null);
  if (!now || isBusy || waitingSteps(daily.run || "none").length) return;
  const { state } = panel.dataset;
  const hasOtherTerms = state === "start" && now.unranked !== daily.own.unranked;
  const hasOtherTimes = JSON.stringify(now.medals) !== JSON.stringify(daily.medals);
  if (hasOtherTerms || hasOtherTimes || (now.me?.status ?? "start") !== state) return reload();
  showVoid(now.void_reason);
  if (state === "won") (await loadResult())?.show(now);
  if (state === "won" || state === "given_up") goOn(true);
}

/** If this fails to load, the rendered button still leads on. @param {boolean} isStale */
function goOn(isStale) {
  import("./afterwards.js").then(
    ({ showAfterwards }) => showAfterwards(daily.run, isStale),
    () => {},
  );
}

async function playDaily() {
  const run = await openRun();
  // The day has got another deal, under new rules, since this page was loaded.
  if (run.rules_digest && run.rules_digest !== table.variant.digest) return reload();
  linkTo(run.id);
  loadResult();
  const win = await playRanked(
    table,
    { ...run, title: daily.title },
    {
      place: daily.game,
      connection: (isConnected) => tell(isConnected ? "" : say("connecting")),
      standing: showStanding,
    },
  );
  panel.dataset.state = win ? "won" : "given_up";
  goOn(true);
  nameForm.refresh();
  if (!win) return tell(waitingSteps(run.id).length ? say("offline_giving_up") : "");
  find("#result-time").textContent = formatTime(win.ms, 2);
  find("#result-moves").textContent = String(win.moves);
  find("#result-rank").textContent = String(win.rank ?? "–");
  find("#assisted").hidden = !win.isAssisted || Boolean(win.unranked);
  find("#unranked").hidden = !win.unranked;
  find("#unranked").textContent = win.unranked ? say(`unranked_${win.unranked}`) : "";
  loadResult().then((loaded) => loaded?.refresh());
}

async function practiseDaily() {
  const { deck } = await api("GET", `runs/${daily.run}`);
  const game = new History(table.variant, deck.split(" "));
  const ms = await practise(table, game, (now) => hintOrGuess({ run: daily.run }, now));
  if (ms !== null) tell(say("practice_won", { time: formatTime(ms, 2) }));
}

/** Starts a practice game against the ghost in the address, if the player's own run is over. */
function raceLinkedGhost() {
  const address = new URL(location.href);
  const isOver = panel.matches("[data-state=won], [data-state=given_up]");
  if (!isOver || !address.searchParams.has("ghost")) return;
  address.searchParams.delete("ghost");
  history.replaceState(null, "", address);
  atTable("practice", practiseDaily);
}

/** Connects a button. It is rendered disabled, since a tap before this script loads would be lost. @param {string} selector @param {() => void} action */
function enable(selector, action) {
  find(selector).addEventListener("click", action);
  find(selector).removeAttribute("disabled");
}

connectControls(table);
connectOffers();
enable("#start", () => {
  // In the moment after midnight, this page's deal would be an unranked one.
  const isStale = isDayOver() && panel.matches("[data-state=start]:not(.past)");
  if (isStale) location.reload();
  else atTable("ranked", playDaily);
});
enable("#practise", () => atTable("practice", practiseDaily));

const isDayOver = followCalendar(pageData("today"), (today) => {
  const { state } = panel.dataset;
  const isReady = today.games.some(({ game, ready }) => game === daily.game && ready);
  const isNewDay = today.date !== daily.date && !panel.classList.contains("past");
  const isUntouched = !isBusy && (state === "start" || state === "preparing");
  if (isUntouched && (isNewDay || (state === "preparing" && isReady))) {
    location.reload();
  } else if (isNewDay) {
    // A reload now comes back to this game, and not to the new day's.
    history.replaceState(null, "", daily.url);
    panel.classList.add("past");
    if (state === "won" || state === "given_up") goOn(true);
  }
  return state === "preparing";
});

if (panel.dataset.state !== "preparing") {
  // Loaded late, so that Start need not wait for it.
  import("../replays/ghost.js").then(
    ({ offerGhosts }) => {
      offerGhosts(table, daily);
      raceLinkedGhost();
    },
    () => find(".ghost").remove(),
  );
}
whenStale((cause) => {
  // During play, the run's socket checks the player, and practice needs no check.
  if (isBusy) return;
  if (cause === "time" && !isBeingUsed(panel)) checkState();
  else if (cause !== "time") reload();
});
watch(OUTBOX, () => {
  if (panel.dataset.state !== "given_up" || isBusy || waitingSteps(daily.run).length) return;
  tell("");
});
if (daily.run) linkTo(daily.run);
if (panel.dataset.state === "won") loadResult().then((loaded) => loaded?.show(daily.own));
if (panel.matches("[data-state=won], [data-state=given_up]")) goOn(false);
addEventListener("online", () => panel.dataset.state === "playing" && atTable("ranked", playDaily));
if (panel.dataset.state === "playing") atTable("ranked", playDaily);
else leaderboard.watch(!daily.run && !daily.void_reason);
