/** Starts the home page, and refreshes it when a daily becomes ready or the day changes. */

/** @import { Today } from "./calendar.js" */
import "../site/site.js";
import { fetchPage, preservingFocus } from "../boards/live-parts.js";
import { ownSlot } from "../freeplay/saved-games.js";
import { connectOffers, updateOffers } from "../lessons/offers.js";
import { isOwn } from "../net/player.js";
import { load } from "../net/storage.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, findAll, pageData } from "../site/text.js";
import { followCalendar } from "./calendar.js";
import { connectDayCard } from "./day-card.js";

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

/** Only the browser knows of a practice game in progress. */
function offerPractice() {
  const button = document.getElementById("resume-practice");
  const link = findAll("[data-practice]").find(({ dataset }) => {
    const saved = load(ownSlot(dataset.practice ?? ""));
    return saved?.isBegun && isOwn(saved.player);
  });
  if (!button) return;
  button.hidden = !link;
  if (!link) return;
  const name = link.closest("li")?.querySelector("h2")?.textContent ?? "";
  button.textContent = button.dataset.label?.replace("{name}", name) ?? "";
  button.setAttribute("href", link.getAttribute("href") ?? "");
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
