/** Starts the page of duels: finds a rival, opens the table, and fetches the result. */

/** @import { Duel, News } from "./duel-table.js" */
import "../site/site.js";
import { NameForm } from "../accounts/name-form.js";
import { fetchPage } from "../boards/live-parts.js";
import { postIdempotent, Refusal } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { analysisOf, headline } from "../replays/analysis.js";
import { waitingSteps } from "../runs/outbox.js";
import { leaveFor, reload, whenStale } from "../site/freshness.js";
import { errorText, find, pageData, say, setText, sleep } from "../site/text.js";
import { sound } from "../table/sound.js";
import { DuelTable } from "./duel-table.js";

const RETRY_MS = 3000;
const PING_MS = 10_000;
const NO_DEAL_YET = 425;

/** @type {{game: string, duel: Duel | null, url: string, key: string}} */
const page = pageData("duel-data");
const panel = find("#duel");
const stage = find("#stage");
const table = new DuelTable();
const nameForm = new NameForm(find("#name"), () => {});
/** @type {Duel | null} */
let duel = page.duel;
/** @type {Socket | null} */
let newsSocket = null;
/** Whether a rival is being found, or a run played. */
let isBusy = false;
let retry = 0;
/** The stage's markup as the server drew it. */
let drawn = stage.innerHTML;

/** Shows these lines in place of the stage, or the stage again. @param {string} title */
function announce(title, nextStep = "") {
  find("#headline").textContent = title;
  find("#next-step").textContent = nextStep;
  find("#meeting").hidden = !title;
  stage.hidden = Boolean(title);
}

/** @param {string} text */
function tell(text) {
  find("#message").textContent = text;
}

/** Asks until a deal is ready, but starts no duel in a tab that nobody is looking at. */
async function askForDuel() {
  for (let isFirst = true; ; isFirst = false) {
    try {
      return /** @type {Duel} */ (await postIdempotent("duels", { game: page.game }));
    } catch (error) {
      const isWaiting = error instanceof Refusal && error.status === NO_DEAL_YET;
      // If only the answer was lost, a duel is running, and asking again gives it.
      const mayBeLost = isFirst && !(error instanceof Refusal) && navigator.onLine;
      if (!isWaiting && !mayBeLost) throw error;
      if (isWaiting) {
        announce(say("duel_searching"), errorText(error));
        await sleep(RETRY_MS);
        if (document.hidden) throw error;
      }
    }
  }
}

async function findRival() {
  if (isBusy) return;
  isBusy = true;
  tell("");
  announce(say("duel_searching"));
  panel.focus({ preventScroll: true });
  scrollTo(0, 0);
  try {
    const found = await askForDuel();
    const address = page.url.replace(page.key, found.id);
    // A duel that was still open may be of another variant.
    if (found.game !== page.game) return leaveFor(address);
    history.replaceState(null, "", address);
    sound("home");
    play(found);
  } catch (error) {
    isBusy = false;
    announce("");
    tell(errorText(error));
  }
}

/** @param {Duel} found */
async function play(found) {
  const { name, kind, rating, is_provisional } = found.rival;
  isBusy = true;
  follow(found);
  nameForm.refresh();
  const facts = `${say(`duel_kind_${kind}`)} · ${rating}${is_provisional ? "?" : ""}`;
  announce(say("duel_against", { name }), facts);
  try {
    await table.play(found, (isConnected) => tell(isConnected ? "" : say("connecting")));
  } catch {
    return reload(say("run_not_yours"));
  }
  isBusy = false;
  if (!(await showResult())) {
    announce(say(waitingSteps(found.run).length ? "offline_giving_up" : "duel_result_waits"));
  }
  table.close();
  scrollTo(0, 0);
  panel.focus({ preventScroll: true });
}

/** Listens for the rival's progress, and for a result that changes. @param {Duel} followed */
function follow(followed) {
  duel = followed;
  newsSocket?.close();
  let shown = "";
  newsSocket = new Socket(
    followed.news,
    (/** @type {News & {type: string}} */ news) => {
      if (news.type !== "duel") return;
      table.follow(news);
      const state = [news.rival_status, news.result, news.run_status].join();
      if (state !== shown && !isBusy) showResult();
      shown = state;
    },
    () => (shown = ""),
  );
}

/** Fetches the result until it comes. Says whether the first try brought it. @returns {Promise<boolean>} */
async function showResult() {
  const asked = duel;
  const fresh = (await fetchPage().catch(() => null))?.querySelector("#stage");
  if (isBusy || asked !== duel) return true;
  if (!fresh?.querySelector("#outcome")) {
    clearTimeout(retry);
    retry = setTimeout(showResult, RETRY_MS);
    return false;
  }
  if (fresh.innerHTML !== drawn) {
    drawn = fresh.innerHTML;
    const hadFocus = stage.contains(document.activeElement);
    stage.replaceChildren(...fresh.childNodes);
    connectStage();
    if (hadFocus) find("[data-do=find]").focus({ preventScroll: true });
  }
  announce("");
  tell("");
  return true;
}

function connectStage() {
  const button = stage.querySelector("[data-do=find]");
  button?.addEventListener("click", findRival);
  button?.removeAttribute("disabled");
  const verdict = stage.querySelector("#verdict");
  if (!verdict || !duel) return;
  // The button leads to the whole analysis, which says why if there is none.
  analysisOf(duel.run, () => {}).then(
    (report) => setText(verdict, say("duel_analysis", { verdict: headline(report) })),
    () => {},
  );
}

/** Whether a link of this site asked for a duel at once. Back, a reload or another site cannot. */
function isAskedFor() {
  if (location.search !== "?now") return false;
  history.replaceState(null, "", location.pathname);
  return document.referrer.startsWith(`${location.origin}/`);
}

connectStage();
setInterval(() => newsSocket?.send({ type: "ping" }), PING_MS);
whenStale((cause) => {
  if (cause === "back" || (!isBusy && cause === "player")) reload();
  else if (duel && !isBusy) showResult();
});
if (page.duel?.run_status === "playing") play(page.duel);
else if (page.duel) follow(page.duel);
else if (isAskedFor()) findRival();
