/** Connects `reminders/offer.html`. One who has had a reminder, or refused it, is not asked again. */

import { load } from "../net/storage.js";
import { find, say } from "../site/text.js";
import { explain, fetchState, hourName, obstacle, STORED, turnOn } from "./subscription.js";

const offer = find("#reminder-offer");
const button = find("button", offer);
const status = find("[role=status]", offer);

button.addEventListener("click", async () => {
  // The hour at which they play today is likely to suit tomorrow.
  const hour = new Date().getHours();
  try {
    await turnOn(hour);
    status.textContent = say("reminder_on", { time: hourName(hour) });
    button.hidden = true;
    find("a", offer).hidden = false;
    find("a", offer).focus();
  } catch (error) {
    status.textContent = explain(error);
  }
});

if (!obstacle() && load(STORED) === undefined) {
  fetchState().then(
    ({ hour }) => offer.toggleAttribute("hidden", hour !== null),
    () => {},
  );
}
