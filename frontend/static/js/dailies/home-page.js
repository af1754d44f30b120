/** Starts the home page, and refreshes it when a daily becomes ready or the day changes. */

/** @import { Today } from "./calendar.js" */
import "../site/site.js";
import { fetchPage, preservingFocus } from "../boards/live-parts.js";
import { linkedGames, ownSlot, queryOf } from "../freeplay/saved-games.js";
import { connectOffers, updateOffers } from "../lessons/offers.js";
import { isOwn } from "../net/player.js";
import { load } from "../net/storage.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, findAll, pageData } from "../site/text.js";
import { followCalendar } from "./calendar.js";
import { connectDayCard } from "./day-card.js";

// A lost game is often just left. It must not stand before today's deals for ever.
const IN_PROGRESS_MS = 12 * 3600 * 1000;

/** @param {Today} today */
const summary = ({ date, games }) => JSON.stringify([date, games]);

let deadline = 0;

async function renderAgain() {
  const [fresh, main] = [find("main", await fetchPage()), find("main")];
  const isOpen = Boolean(main.querySelector("#more-games[open]"));
  fresh.querySelector("#more-games")?.toggleAttribute("open", isOpen);
  preservingFocus(main, () => main.replaceChildren(...fresh.childNodes));
  updateOffers();
  connectParts();
}

function connectParts() {
  connectDayCard();
  offerPractice();
  refreshAtDeadline();
}

/** The begun games behind a Practice button, with those that came by link. @param {HTMLElement} link */
function practiceGames(link) {
  const [slug, path] = [link.dataset.practice ?? "", link.getAttribute("href") ?? ""];
  const name = link.closest("li")?.querySelector("h2")?.textContent ?? "";
  const linked = linkedGames(slug).map((saved) => ({
    saved,
    url: path + queryOf(saved.deal, saved.by),
  }));
  return [{ saved: load(ownSlot(slug)), url: path }, ...linked]
    .filter(({ saved }) => saved?.isBegun && isOwn(saved.player))
    .map(({ saved, url }) => ({ name, url, age: Date.now() - (saved.savedAt ?? 0) }));
}

/** Only the browser knows of a practice game in progress. */
function offerPractice() {
  const button = document.getElementById("resume-practice");
  if (!button) return;
  const [latest] = findAll("[data-practice]")
    .flatMap(practiceGames)
    .filter(({ age }) => age < IN_PROGRESS_MS)
    .sort((one, other) => one.age - other.age);
  button.hidden = !latest;
  if (!latest) return;
  button.textContent = button.dataset.label?.replace("{name}", latest.name) ?? "";
  button.setAttribute("href", latest.url);
}

/** Yesterday's runs stop ranking an hour after midnight. */
function refreshAtDeadline() {
  const seconds = document.querySelector("[data-changes-in]")?.getAttribute("data-changes-in");
  clearTimeout(deadline);
  if (seconds) deadline = setTimeout(() => renderAgain().catch(() => {}), 1000 * Number(seconds));
}

let rendered = summary(pageData("today"));
followCalendar(pageData("today"), async (today) => {
  if (summary(today) !== rendered) {
    await renderAgain();
    rendered = summary(today);
  }
  return today.games.some(({ ready }) => !ready);
});
connectOffers();
connectParts();
whenStale((cause) => (cause === "player" ? reload() : renderAgain().catch(() => {})));
