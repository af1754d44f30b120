/** Starts the page of duels: finds a rival, opens the table, and fetches the result. */

/** @import { Duel, News } from "./duel-table.js" */
import "../site/site.js";
import { NameForm } from "../accounts/name-form.js";
import { fetchPage } from "../boards/live-parts.js";
import { Socket } from "../net/socket.js";
import { analysisOf, headline } from "../replays/analysis.js";
import { waitingSteps } from "../runs/outbox.js";
import { leaveFor, reload, whenStale } from "../site/freshness.js";
import { tellNextPage } from "../site/news.js";
import { errorText, find, pageData, say, setText } from "../site/text.js";
import { sound } from "../table/sound.js";
import { DuelTable } from "./duel-table.js";
import { searchForDuel } from "./search.js";

const RETRY_MS = 3000;
const DOUBLE_TAP_MS = 500;
const PING_MS = 10_000;

/** @type {{game: string, duel: Duel | null, url: string, key: string}} */
const page = pageData("duel-data");
const panel = find("#duel");
const stage = find("#stage");
const cancel = find("#cancel");
const table = new DuelTable();
const nameForm = new NameForm(find("#name"), () => {});
/** @type {Duel | null} */
let duel = page.duel;
/** @type {Socket | null} */
let newsSocket = null;
/** Whether a rival is being found, or a run played. */
let isBusy = false;
/** @type {AbortController | null} */
let search = null;
let tappedAt = -Infinity;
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

/** Cancel takes the place of the button that began the search, so a double tap could hit both. @param {Element | null} button @param {() => void} action */
function onTap(button, action) {
  button?.addEventListener("click", ({ timeStamp }) => {
    if (timeStamp - tappedAt > DOUBLE_TAP_MS) action();
    tappedAt = timeStamp;
  });
}

/** Scrolls as little as shows these, the last one for certain. @param {string[]} selectors */
function bringIntoView(...selectors) {
  scrollTo(0, 0);
  for (const each of selectors) document.querySelector(each)?.scrollIntoView({ block: "nearest" });
}

async function findRival() {
  if (isBusy) return;
  isBusy = true;
  search = new AbortController();
  /** @param {string} [why] */
  const showSearch = (why) => announce(say("duel_searching"), why);
  tell("");
  showSearch();
  cancel.hidden = false;
  panel.focus({ preventScroll: true });
  bringIntoView("#cancel", "#meeting");
  const found = await searchForDuel(page.game, search.signal, showSearch).catch((error) => {
    tell(errorText(error));
    return null;
  });
  search = null;
  cancel.hidden = true;
  if (!found) {
    isBusy = false;
    announce("");
    return find("#find").focus();
  }
  const address = page.url.replace(page.key, found.id);
  if (found.game !== page.game) {
    tellNextPage(say("duel_already_open"));
    return leaveFor(address);
  }
  history.replaceState(null, "", address);
  sound("home");
  play(found);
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
    tell("");
    announce(
      say("duel_result_waits"),
      waitingSteps(found.run).length ? say("offline_giving_up") : "",
    );
  }
  table.close();
  bringIntoView("#find", stage.hidden ? "#meeting" : "#summary");
  // A screen reader reads the result as it gets the focus.
  (stage.hidden ? panel : find("#summary")).focus({ preventScroll: true });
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
    const focused = stage.contains(document.activeElement) && document.activeElement?.id;
    stage.replaceChildren(...fresh.childNodes);
    connectStage();
    if (focused !== false) find(`#${focused || "summary"}`).focus({ preventScroll: true });
  }
  announce("");
  tell("");
  return true;
}

function connectStage() {
  const button = stage.querySelector("#find");
  onTap(button, findRival);
  button?.removeAttribute("disabled");
  const verdict = stage.querySelector("#verdict");
  if (!verdict || !duel) return;
  // The button leads to the whole analysis, which says why if there is none.
  analysisOf(duel.run, () => {}).then(
    (report) => {
      const wasGivenAway = report.way_on.length && !report.mistakes.length;
      const text = wasGivenAway ? say("duel_still_winnable") : headline(report);
      setText(verdict, say("duel_analysis", { verdict: text }));
    },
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
onTap(cancel, () => {
  announce(say("duel_cancelling"));
  search?.abort();
});
addEventListener("pagehide", () => search?.abort());
setInterval(() => newsSocket?.send({ type: "ping" }), PING_MS);
whenStale((cause) => {
  if (cause === "back" || (!isBusy && cause === "player")) reload();
  else if (duel && !isBusy) showResult();
});
if (page.duel?.run_status === "playing") play(page.duel);
else if (page.duel) follow(page.duel);
else if (isAskedFor()) findRival();
