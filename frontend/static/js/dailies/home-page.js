/** The home page: counts down, and shows each challenge as it becomes ready. */

/** @import { Today } from "./calendar.js" */
import "../site/site.js";
import { fetchPage, keepingFocus } from "../boards/live-parts.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, pageData } from "../site/text.js";
import { followCalendar } from "./calendar.js";

/** @param {Today} today */
const summary = ({ date, games }) => JSON.stringify([date, games]);

let lastCall = 0;

async function renderAgain() {
  const [fresh, main] = [find("main", await fetchPage()), find("main")];
  keepingFocus(main, () => main.replaceChildren(...fresh.childNodes));
  followLastCall();
}

/** Yesterday's runs stop ranking an hour after midnight. */
function followLastCall() {
  const seconds = document.querySelector("[data-changes-in]")?.getAttribute("data-changes-in");
  clearTimeout(lastCall);
  if (seconds) lastCall = setTimeout(() => renderAgain().catch(() => {}), 1000 * Number(seconds));
}

let rendered = summary(pageData("today"));
followCalendar(pageData("today"), async (today) => {
  if (summary(today) !== rendered) {
    await renderAgain();
    rendered = summary(today);
  }
  return today.games.some(({ ready }) => !ready);
});
followLastCall();
whenStale((cause) => (cause === "player" ? reload() : renderAgain().catch(() => {})));
