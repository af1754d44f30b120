/** The home page: counts down, and shows each challenge as it becomes ready. */

/** @import { Today } from "./calendar.js" */
import "./site.js";
import { find, pageData } from "../play/text.js";
import { followCalendar } from "./calendar.js";

/** @param {Today} today */
const summary = ({ date, games }) => JSON.stringify([date, games]);

async function renderAgain() {
  const response = await fetch(location.pathname);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  find("main").replaceWith(find("main", page));
}

let rendered = summary(pageData("today"));
followCalendar(pageData("today"), async (today) => {
  if (summary(today) !== rendered) {
    await renderAgain();
    rendered = summary(today);
  }
  return today.games.some(({ ready }) => !ready);
});
addEventListener("pageshow", (event) => event.persisted && renderAgain().catch(() => {}));
