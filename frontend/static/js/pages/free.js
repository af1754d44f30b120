/** The free-play page: finds a deal, and offers the next one. */

/** @import { Deal } from "../net/deal-stock.js" */
/** @import { Saved } from "../play/free-game.js" */
import "./site.js";
import { readVariant } from "../engine/variant.js";
import { api } from "../net/api.js";
import { hasFresh, refill, takeDeal } from "../net/deal-stock.js";
import { sendResults, unsentResults } from "../net/results.js";
import { load, save } from "../net/storage.js";
import { connectControls } from "../play/controls.js";
import { FreeGame, unplayed } from "../play/free-game.js";
import { Table } from "../play/table.js";
import { causeOf, find, formatTime, pageData, say } from "../play/text.js";

const IN_VIEW = 0.9;
const RETRY_MS = 2000;
const LONG_REMARK_MS = 6000;

const rules = pageData("rule-file");
const table = new Table(find("#table"), readVariant(rules));
const gradeChoice = /** @type {HTMLSelectElement} */ (find("#grade"));
// A deal that came by link has a slot of its own, and leaves the game in progress alone.
const OWN_SLOT = `game.${rules.slug}`;
const LINKED_SLOT = `linked.${rules.slug}`;
const ENDED_SLOT = `ended.${rules.slug}`;
/** @type {FreeGame | null} */
let current = null;
let retry = 0;

/** @param {Deal} deal */
const linkTo = ({ id, number }) => `${location.pathname}?${number ? `ms=${number}` : `deal=${id}`}`;

/** @param {Saved} saved @param {string} slot */
function begin(saved, slot, isFromOtherTab = false) {
  clearTimeout(retry);
  const { deal } = saved;
  table.notices.stand("connection", "");
  history.replaceState(
    null,
    "",
    slot === LINKED_SLOT ? linkTo(deal) : location.pathname + location.hash,
  );
  const facts = say("deal_facts", { grade: say(`grade_${deal.grade}`), par: deal.par });
  find("#deal-facts").textContent = deal.number ? `#${deal.number} · ${facts}` : facts;
  current = new FreeGame(table, saved, slot, showWin, isFromOtherTab);
}

/** @param {Saved} saved */
function showWin({ ms, line, deal }) {
  find("#won-time").textContent = formatTime(ms, 2);
  find("#won-moves").textContent = String(line.length);
  find("#won-par").textContent = String(deal.par);
  table.openDialog("won");
}

/** @param {string} text */
function showProblem(text) {
  find("#problem-text").textContent = text;
  table.openDialog("problem");
}

/** Goes on with the game in progress, or deals a new one. */
async function playOwnGame() {
  const grade = Number(gradeChoice.value);
  if (!load(OWN_SLOT) && !hasFresh(rules.slug, grade)) await refill(rules.slug).catch(() => {});
  const saved = load(OWN_SLOT);
  if (saved) return begin(saved, OWN_SLOT);
  const deal = takeDeal(rules.slug, grade);
  if (!deal) {
    table.notices.stand(
      "connection",
      say(navigator.onLine ? "preparing_deals" : "no_deals_offline"),
    );
    clearTimeout(retry);
    retry = setTimeout(playOwnGame, RETRY_MS);
    return;
  }
  begin(unplayed(deal), OWN_SLOT);
  if (grade && deal.grade !== grade) table.notices.remark(say("other_grade"), LONG_REMARK_MS);
  refill(rules.slug).catch(() => {});
}

/** Says why, and returns false, if the deal cannot be played. @param {URLSearchParams} link */
async function playLinked(link) {
  const number = Number(link.get("ms"));
  /** @type {Saved | undefined} */
  const saved = load(LINKED_SLOT);
  if (saved && linkTo(saved.deal) === `${location.pathname}?${link}`) {
    begin(saved, LINKED_SLOT);
    return true;
  }
  /** @type {string} */
  let cause;
  try {
    const { verdict, deal } = link.has("ms")
      ? await api("POST", `microsoft-deals/${Number.isSafeInteger(number) ? number : 0}`)
      : {
          verdict: "won",
          deal: await api("GET", `deals/${Number.parseInt(link.get("deal") ?? "", 10) || 0}`),
        };
    if (deal?.game === rules.slug) {
      current?.keep();
      begin(unplayed(deal), LINKED_SLOT);
      return true;
    }
    cause = say(`number_${verdict}`, { number });
  } catch (fault) {
    cause = causeOf(fault);
  }
  if (!current) await playOwnGame();
  showProblem(cause);
  return false;
}

function newGame() {
  current?.abandon();
  const isWaiting = Boolean(load(OWN_SLOT)?.isBegun);
  if (!isWaiting) save(OWN_SLOT, undefined);
  playOwnGame();
  if (isWaiting) table.notices.remark(say("resumed"), LONG_REMARK_MS);
}

async function share() {
  if (!current) return;
  const url = location.origin + linkTo(current.saved.deal);
  try {
    if (navigator.share)
      return await navigator.share({ title: document.title, url }).catch(() => {});
    await navigator.clipboard.writeText(url);
    const button = find("dialog[open] [data-action=share]");
    const label = button.textContent;
    button.textContent = say("link_copied");
    if (label !== button.textContent)
      setTimeout(() => button.replaceChildren(label), LONG_REMARK_MS / 2);
  } catch {
    showProblem(say("copy_link", { url }));
  }
}

/** Opens the analysis of the game that ended last, once the server has it. */
async function analyse() {
  const key = current?.isOver ? current.saved.key : load(ENDED_SLOT);
  await sendResults();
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
  table.openDialog("menu");
}

connectControls(table, {
  share,
  analyse,
  menu: openMenu,
  "give-up"() {
    current?.abandon();
    analyse();
  },
  "new-game": newGame,
  "ask-new-game": () => (current?.saved.isBegun && !current.isOver ? openMenu() : newGame()),
  restart() {
    if (current?.isOver) begin(unplayed(current.saved.deal), LINKED_SLOT);
    else table.act((game) => game.restart());
  },
});

// Behind the result is a table with nothing left to play, so a stray tap must not close it.
find("#won").addEventListener("click", (event) => {
  if (event.target === event.currentTarget) event.stopPropagation();
});
gradeChoice.value = String(load("grade") ?? 0);
gradeChoice.addEventListener("change", () => save("grade", Number(gradeChoice.value)));
document.querySelector("#by-number")?.addEventListener("submit", (event) => {
  event.preventDefault();
  /** @type {HTMLDialogElement} */ (find("#menu")).close();
  playLinked(
    new URLSearchParams({
      ms: String(Number(/** @type {HTMLInputElement} */ (find("#number")).value)),
    }),
  );
});
// Time away from the page is not playing time.
table.clock.suspend("hidden", document.hidden);
document.addEventListener("visibilitychange", () => {
  table.clock.suspend("hidden", document.hidden);
  current?.keep();
});
// Nor is time in a dialog or in the guide, where a swipe on the cards must scroll as well.
new MutationObserver(() => {
  table.clock.suspend("dialog", document.querySelector("dialog[open]") !== null);
  current?.keep();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });
new IntersectionObserver(
  (entries) => {
    const isScrolled = entries[entries.length - 1].intersectionRatio < IN_VIEW;
    table.element.classList.toggle("scrolled", isScrolled);
    table.clock.suspend("scrolled", isScrolled);
  },
  { threshold: IN_VIEW },
).observe(table.element);
// The browser's Back button can bring an ended game back from its analysis.
addEventListener("pageshow", ({ persisted }) => persisted && current?.isOver && newGame());
addEventListener("pagehide", () => current?.keep());
// Two tabs play one game, and do not each save over the other.
addEventListener("storage", ({ key }) => {
  const saved = key === `kabale.${OWN_SLOT}` && !location.search && load(OWN_SLOT);
  const isSame =
    saved && saved.key === current?.saved.key && `${saved.line}` === `${current?.saved.line}`;
  if (saved && !isSame) begin(saved, OWN_SLOT, true);
});

const query = new URLSearchParams(location.search);
const kind = ["ms", "deal"].find((name) => query.has(name));
if (kind) playLinked(new URLSearchParams({ [kind]: query.get(kind) ?? "" }));
else playOwnGame();
