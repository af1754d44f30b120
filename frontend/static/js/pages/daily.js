/** A daily's page: the start screen, the table and the result, with the board beside them. */

/** @import { Own, Result } from "./result.js" */
import "./site.js";
import { readVariant } from "../engine/variant.js";
import { api } from "../net/api.js";
import { connectControls } from "../play/controls.js";
import { practise } from "../play/practice.js";
import { playRanked } from "../play/ranked-run.js";
import { Table } from "../play/table.js";
import { causeOf, find, formatTime, pageData, say } from "../play/text.js";
import { followCalendar } from "./calendar.js";
import { Leaderboard } from "./leaderboard.js";
import { NameForm } from "./name-form.js";

const SLOW_MS = 1000;
const QUEUE_MS = 45_000;

/** @type {{game: string, date: string, url: string, run: string, heading: string, own: Own}} */
const daily = pageData("daily");
const panel = find("#challenge");
const table = new Table(find("#table"), readVariant(pageData("rule-file")));
const leaderboard = new Leaderboard(find("#leaderboard"), `${daily.game}/${daily.date}`, showRank);
const nameForm = new NameForm(find("#name"), () => leaderboard.refresh());
let isBusy = false;
/** @type {Promise<Result | null> | undefined} */
let result;

/** Kept off the start screen, which has to be quick. The win shows without it, too. */
function loadResult() {
  result ??= import("./result.js").then(
    ({ Result }) => new Result(daily),
    () => null,
  );
  return result;
}

/** @param {string} run */
function linkTo(run) {
  daily.run = run;
  for (const link of panel.querySelectorAll("[data-run-link]")) {
    link.setAttribute("href", link.getAttribute("data-run-link")?.replace("RUN", run) ?? "");
  }
}

/** @param {number} rank @param {number} total */
function showRank(rank, total) {
  find("#result-rank").textContent = String(rank);
  find("#result-total").textContent = say("of_total", { total });
  result?.then((loaded) => loaded?.showPlace(rank, total));
}

/** @param {string} text */
function tell(text) {
  find("#message").textContent = text;
}

/** Gives the screen to the table while `session` lasts. @param {"ranked" | "practice"} mode @param {() => Promise<void>} session */
async function atTable(mode, session) {
  if (isBusy) return;
  isBusy = true;
  panel.setAttribute("aria-busy", "true");
  table.element.dataset.mode = mode;
  tell("");
  leaderboard.stop();
  try {
    await session();
  } catch (fault) {
    tell(causeOf(fault, mode === "ranked" ? "needs_connection" : "unreachable"));
  }
  table.close();
  isBusy = false;
  panel.setAttribute("aria-busy", "false");
  leaderboard.watch();
  panel.focus({ preventScroll: true });
}

/** At midnight there can be a queue, and giving up on it would mean joining it again. */
function openRun() {
  const notice = setTimeout(() => tell(say("connecting")), SLOW_MS);
  const path = `dailies/${daily.game}/${daily.date}/run`;
  return api("POST", path, undefined, { timeout: QUEUE_MS }).finally(() => clearTimeout(notice));
}

async function playDaily() {
  const run = await openRun();
  linkTo(run.id);
  loadResult();
  const win = await playRanked(table, run, (isConnected) =>
    tell(isConnected ? "" : say("connecting")),
  );
  panel.dataset.state = win ? "won" : "given_up";
  nameForm.refresh();
  if (!win) return;
  find("#result-time").textContent = formatTime(win.ms, 2);
  find("#result-moves").textContent = String(win.moves);
  find("#result-rank").textContent = String(win.rank ?? "–");
  find("#assisted").hidden = !win.isAssisted || Boolean(win.unranked);
  find("#percentile").hidden = Boolean(win.unranked);
  find("#unranked").hidden = !win.unranked;
  find("#unranked").textContent = win.unranked ? say(`unranked_${win.unranked}`) : "";
  loadResult().then((loaded) => loaded?.refresh());
}

async function practiseDaily() {
  const { deck } = await api("GET", `runs/${daily.run}`);
  const ms = await practise(table, daily.run, deck.split(" "));
  if (ms !== null) tell(say("practice_won", { time: formatTime(ms, 2) }));
}

/** The page comes with these buttons off, as a tap before the script has loaded would be lost. @param {string} selector @param {() => void} action */
function arm(selector, action) {
  find(selector).addEventListener("click", action);
  find(selector).removeAttribute("disabled");
}

connectControls(table);
arm("#start", () => {
  // In the moment after midnight, this page's deal would be an unranked one.
  const isStale = isDayOver() && panel.matches("[data-state=start]:not(.past)");
  if (isStale) location.reload();
  else atTable("ranked", playDaily);
});
arm("#practise", () => atTable("practice", practiseDaily));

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
  }
  return state === "preparing";
});

if (panel.dataset.state !== "preparing") {
  // Start does not wait for it.
  import("../play/ghost.js").then(
    ({ offerGhosts }) => offerGhosts(table, daily),
    () => find(".ghost").remove(),
  );
}
if (daily.run) linkTo(daily.run);
if (panel.dataset.state === "won") loadResult().then((loaded) => loaded?.show(daily.own));
if (panel.dataset.state === "playing") atTable("ranked", playDaily);
else leaderboard.watch();
