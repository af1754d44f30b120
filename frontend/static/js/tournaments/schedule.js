/** Draws the list of a tournament's rounds. */

/** @import { Phase, Round, Tournament } from "./phase.js" */
import { element, find, formatTime, pageData, say } from "../site/text.js";
import { gameName } from "./phase.js";

let shown = "";

/** @param {Round} round */
function notes({ seconds, grade, own_deal, is_void }) {
  if (is_void) return say("tournament_void");
  const limit =
    seconds % 60
      ? formatTime(seconds * 1000)
      : say("tournament_minutes", { minutes: seconds / 60 });
  const deal = own_deal === "proved" && say("tournament_deal_proved");
  return [limit, grade && pageData("grade-names")[grade], deal].filter(Boolean).join(" · ");
}

/** @param {Tournament} tournament @param {Phase} phase */
export function showSchedule({ rounds, status }, phase) {
  const now = JSON.stringify([rounds, status]);
  if (now === shown) return;
  shown = now;
  find("#rounds").replaceChildren(
    ...rounds.map((round) => {
      const item = element("li");
      item.append(element("b", gameName(round.game)), " ", element("small", notes(round)));
      item.classList.toggle("void", round.is_void);
      if (status === "playing" && round === phase.round) item.setAttribute("aria-current", "step");
      return item;
    }),
  );
}
