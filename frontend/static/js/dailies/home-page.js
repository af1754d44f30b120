/** Starts the home page, and refreshes it when a daily becomes ready or the day changes. */

/** @import { Today } from "./calendar.js" */
import "../site/site.js";
import { fetchPage, preservingFocus } from "../boards/live-parts.js";
import { connectOffers, updateOffers } from "../lessons/offers.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, pageData } from "../site/text.js";
import { followCalendar } from "./calendar.js";

/** @param {Today} today */
const summary = ({ date, games }) => JSON.stringify([date, games]);

let deadline = 0;

async function renderAgain() {
  const [fresh, main] = [find("main", await fetchPage()), find("main")];
  preservingFocus(main, () => main.replaceChildren(...fresh.childNodes));
  updateOffers();
  refreshAtDeadline();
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
refreshAtDeadline();
whenStale((cause) => (cause === "player" ? reload() : renderAgain().catch(() => {})));
