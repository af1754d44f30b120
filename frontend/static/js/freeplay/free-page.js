/** Starts the free-play page: resumes or deals a game, and runs its menu. */

/** @import { FreeChallenge } from "../challenges/free.js" */
/** @import { Deal } from "./offline-deals.js" */
/** @import { Saved } from "./saved-games.js" */
import "../site/site.js";
import { Coach } from "../coach/coach.js";
import { readVariant } from "../engine/variant.js";
import { needsEasyDeals } from "../lessons/experience.js";
import { connectOffers, updateOffers } from "../lessons/offers.js";
import { api, postIdempotent, Refusal } from "../net/api.js";
import { isOwn, playerTag } from "../net/player.js";
import { load, save, watch } from "../net/storage.js";
import { deliver } from "../site/delivery.js";
import { connectSharing } from "../site/sharing.js";
import { element, errorText, find, formatTime, pageData, say, sleep } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";
import { stopClockWhenAway } from "./free-clock.js";
import { FreeGame } from "./free-game.js";
import { hasFresh, keepOnly, refill, takeDeal } from "./offline-deals.js";
import { unsentResults } from "./results.js";
import { linkedGames, linkedSlot, ownSlot, queryOf, unplayed } from "./saved-games.js";
import { refreshStatistics, storedStatistics } from "./statistics.js";

const RETRY_MS = 2000;
const LONG_REMARK_MS = 6000;
const RECORD_MS = 1500;
const EASY = [1, 2];

const rules = pageData("rule-file");
const table = new Table(find("#table"), readVariant(rules));
const gradeChoice = /** @type {HTMLSelectElement} */ (find("#grade"));
const OWN_SLOT = ownSlot(rules.slug);
const ENDED_SLOT = `ended.${rules.slug}`;
/** @type {FreeGame | null} */
let current = null;
let retry = 0;
/** Loaded with the first game that has a time to beat. @type {Promise<FreeChallenge | undefined> | undefined} */
let challenge;
/** Set by the link at the end of a lesson, for one deal. */
let wantsEasy = new URLSearchParams(location.search).has("easy");

/** @param {Deal} deal @param {string} [by] the key of a win to beat */
const linkTo = (deal, by) => location.pathname + queryOf(deal, by);

/** The deals that came by link, were begun, and are not on the table. */
const waitingGames = () =>
  linkedGames(rules.slug).filter(({ isBegun, key }) => isBegun && key !== current?.saved.key);

/** @param {Saved} saved @param {string} slot */
function begin(saved, slot, isFromOtherTab = false) {
  clearTimeout(retry);
  if (!fits(saved.deal)) return openUnderItsRules(saved, slot);
  wantsEasy = false;
  // The last game's result may have opened while this deal was being fetched.
  table.dialog("won").close();
  const { deal } = saved;
  updateOffers();
  table.notices.setStatus("connection", "");
  const address = slot === OWN_SLOT ? location.pathname + location.hash : linkTo(deal, saved.by);
  history.replaceState(null, "", address);
  const facts = say("deal_facts", { grade: say(`grade_${deal.grade}`), par: deal.par });
  find("#deal-facts").textContent = deal.number ? `#${deal.number} · ${facts}` : facts;
  current = new FreeGame(table, saved, slot, { won: showWin, behind: catchUp }, isFromOtherTab);
  if (saved.by) challenge ??= loadChallenge();
  challenge?.then((loaded) => loaded?.follow(saved));
}

/** @param {Deal} deal */
const fits = (deal) => (deal.rules_digest ?? rules.digest) === rules.digest;

/** The page holds one set of rules, and a deal's link gives it the deal's. @param {Saved} saved @param {string} slot */
function openUnderItsRules(saved, slot) {
  save(slot, undefined);
  save(linkedSlot(saved.deal), saved);
  // Offline, the link gives the stored page again.
  if (location.search === queryOf(saved.deal, saved.by)) location.replace(location.pathname);
  else location.replace(linkTo(saved.deal, saved.by));
}

const loadChallenge = () =>
  import("../challenges/free.js").then(
    ({ FreeChallenge }) => new FreeChallenge(table),
    () => undefined,
  );

/** The "beat my time" link of a won game. Its key is chosen here, so it can be made offline. @param {Saved} saved */
function challengeTo({ deal, key, ms, assisted, coached }) {
  const facts = { game: table.variant.name, time: formatTime(ms, 2) };
  const text = say(assisted || coached ? "challenge_helped" : "challenge_text", facts);
  find("#won-unsent").hidden = !unsentResults().some((result) => result.key === key);
  return { text, url: location.origin + linkTo(deal, key) };
}

/** Shows the game as another tab, or a later page of this one, has left it. */
function catchUp() {
  if (!current || current.isOver || !current.isBehind) return;
  const saved = load(current.slot);
  const isAnothers = !isOwn(current.saved.player);
  if (saved && !isAnothers) return begin(saved, current.slot, true);
  current.isOver = true;
  const why = say(isAnothers ? "run_not_yours" : "ended_elsewhere");
  playOwnGame().then(() => table.notices.remark(why, LONG_REMARK_MS));
}

/** @param {Saved} saved */
function showWin(saved) {
  const { ms, line, deal, coached } = saved;
  challenge?.then((loaded) => loaded?.showOutcome(saved));
  find("#won-unsent").hidden = true;
  find("#won-coached").hidden = !coached;
  find("#won-time").textContent = formatTime(ms, 2);
  find("#won-moves").textContent = String(line.length);
  find("#won-par").textContent = String(deal.par);
  table.dialog("won").showModal();
}

/** @param {string} text */
function showProblem(text) {
  find("#problem-text").textContent = text;
  table.dialog("problem").showModal();
}

/** Goes on with the game in progress, or deals a new one. */
async function playOwnGame() {
  if (rules.is_outdated) return location.assign(location.pathname);
  const chosen = Number(gradeChoice.value);
  // On a new device, only the server knows whether this is a newcomer.
  if (!load(OWN_SLOT) && playerTag() && !storedStatistics())
    await Promise.race([refreshStatistics(true).catch(() => {}), sleep(RECORD_MS)]);
  const grades = wantsEasy || (!chosen && needsEasyDeals(rules.slug)) ? EASY : [chosen];
  const isStocked = grades.some((grade) => hasFresh(rules.slug, grade));
  const needsDeals = (wantsEasy || !load(OWN_SLOT)) && !isStocked;
  const error = needsDeals ? await refill(rules.slug).catch((error) => error) : null;
  const saved = load(OWN_SLOT);
  if (saved && !wantsEasy) return begin(saved, OWN_SLOT);
  const deal = takeDeal(rules.slug, grades[0]);
  if (!deal) return saved ? begin(saved, OWN_SLOT) : waitForDeals(error);
  // A game that was begun before the lesson is kept.
  begin(unplayed(deal), saved?.isBegun ? linkedSlot(deal) : OWN_SLOT);
  if (chosen && grades !== EASY && deal.grade !== chosen)
    table.notices.remark(say("other_grade"), LONG_REMARK_MS);
  refill(rules.slug).catch(() => {});
}

/** @param {unknown} error why no deals came; null if the server has none yet */
function waitForDeals(error) {
  const silence = navigator.onLine ? "unreachable" : "no_deals_offline";
  table.notices.setStatus("connection", error ? errorText(error, silence) : say("preparing_deals"));
  clearTimeout(retry);
  const isFinal = error instanceof Refusal && error.status < 500 && error.status !== 429;
  if (!isFinal) retry = setTimeout(playOwnGame, RETRY_MS);
}

/** Plays a deal that came by link or number, resuming it if it was begun. @param {Deal} deal @param {string} [by] */
function playLinkedDeal(deal, by) {
  current?.save();
  const saved = load(linkedSlot(deal)) ?? unplayed(deal);
  begin({ ...saved, by: by ?? saved.by }, linkedSlot(deal));
  if (waitingGames().length) table.notices.remark(say("other_deal_waits"), LONG_REMARK_MS);
}

/** Fetches and plays the deal with that number, or says why it cannot be played. @param {"ms" | "deal"} kind @param {string} text as typed @param {string} [by] */
async function playLinked(kind, text, by) {
  // Invalid text becomes 0, which no deal has, so that the server words the error.
  const number = /^\s*0*(\d{1,15})\s*$/.exec(text)?.[1] ?? "0";
  const known = linkedGames(rules.slug).find(
    ({ deal }) => String(kind === "ms" ? deal.number : deal.id) === number,
  );
  if (known) return playLinkedDeal(known.deal, by);
  /** @type {string} */
  let cause;
  try {
    const { verdict, deal } =
      kind === "ms"
        ? await postIdempotent(`microsoft-deals/${number}`)
        : { verdict: "won", deal: await api("GET", `deals/${number}`) };
    if (deal?.game === rules.slug) return playLinkedDeal(deal, by);
    cause = say(`number_${verdict}`, { number });
  } catch (error) {
    cause = errorText(error);
  }
  if (!current) await playOwnGame();
  showProblem(cause);
}

function newGame() {
  const isGivingUp = current?.saved.by && current.saved.isBegun && !current.isOver;
  current?.abandon();
  const isWaiting = Boolean(load(OWN_SLOT)?.isBegun);
  if (!isWaiting) save(OWN_SLOT, undefined);
  playOwnGame().then(() => {
    if (isGivingUp) table.notices.remark(say("challenge_given_up"), LONG_REMARK_MS);
  });
  if (isWaiting) table.notices.remark(say("resumed"), LONG_REMARK_MS);
}

/** Opens the analysis of the game that ended last, once the server has it. */
async function analyse() {
  const key = current?.isOver ? current.saved.key : load(ENDED_SLOT);
  await deliver();
  if (unsentResults().some((result) => result.key === key)) {
    if (current?.isOver) newGame();
    showProblem(say("analysis_offline"));
  } else {
    location.assign(table.element.dataset.analysis?.replace("KEY", key) ?? "");
  }
}

function openMenu() {
  find("[data-action=give-up]").hidden = !current?.saved.isBegun || current.isOver;
  find("#menu [data-action=analyse]").hidden = !load(ENDED_SLOT);
  const links = waitingGames().map(({ deal, line }) => {
    const facts = { number: deal.number ?? "", count: line.length };
    const link = element("a", say(deal.number ? "resume_numbered" : "resume_shared", facts));
    return Object.assign(link, { className: "button", href: linkTo(deal) });
  });
  find("#waiting-games").replaceChildren(...links);
  table.dialog("menu").showModal();
}

new Coach(table);
connectOffers({ isLive: false });
connectControls(table, {
  analyse,
  menu: openMenu,
  "give-up"() {
    current?.abandon();
    analyse();
  },
  "new-game": newGame,
  "ask-new-game": () => (current?.saved.isBegun && !current.isOver ? openMenu() : newGame()),
  restart() {
    if (current?.isOver) playLinkedDeal(current.saved.deal, current.saved.by);
    else table.act((game) => game.restart());
  },
});
for (const [dialog, content] of Object.entries({
  "#menu": () => current && { url: location.origin + linkTo(current.saved.deal) },
  "#won": () => current && challengeTo(current.saved),
})) {
  connectSharing(find(`${dialog} [data-action=share]`), find(`${dialog} .copy`), content);
}

// Behind the result is a table with nothing left to play, so a stray tap must not close it.
find("#won").addEventListener("click", (event) => {
  if (event.target === event.currentTarget) event.stopPropagation();
});
const showGrade = () => {
  gradeChoice.value = String(load("grade") ?? 0);
};
showGrade();
watch("grade", showGrade);
gradeChoice.addEventListener("change", () => save("grade", Number(gradeChoice.value)));
document.querySelector("#by-number")?.addEventListener("submit", (event) => {
  event.preventDefault();
  table.dialog("menu").close();
  playLinked("ms", String(Number(/** @type {HTMLInputElement} */ (find("#number")).value)));
});
stopClockWhenAway(table, () => current?.save());
addEventListener("pageshow", ({ persisted }) => {
  showGrade();
  // The browser's Back button can bring an ended game back from its analysis.
  if (persisted && current?.isOver) {
    table.dialog("won").close();
    playOwnGame();
  }
  catchUp();
});
addEventListener("pagehide", () => current?.save());
// Follow another tab's moves in the same game, so that neither overwrites the other.
watch("", (key, isHere) => !isHere && key === current?.slot && catchUp());

if (!rules.is_outdated) {
  keepOnly(rules.slug, rules.digest);
  const own = load(OWN_SLOT);
  if (own && !own.isBegun && !fits(own.deal)) save(OWN_SLOT, undefined);
}
const query = new URLSearchParams(location.search);
const kind = /** @type {const} */ (["ms", "deal"]).find((name) => query.has(name));
if (kind) playLinked(kind, query.get(kind) ?? "", query.get("by")?.match(/^\w{1,32}/)?.[0]);
else playOwnGame();
