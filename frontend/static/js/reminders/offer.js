/** Connects `reminders/offer.html`. One who has had a reminder, or refused it, is not asked again. */

import { load } from "../net/storage.js";
import { find, say } from "../site/text.js";
import { explain, fetchState, hourName, obstacle, STORED, turnOn } from "./subscription.js";

/** An element of its own, since a page may draw the day's card anew. */
class ReminderOffer extends HTMLElement {
  async connectedCallback() {
    if (obstacle() || load(STORED) !== undefined) return;
    find("button", this).onclick = () => this.#accept();
    this.hidden = (await fetchState().catch(() => null))?.hour !== null;
  }

  async #accept() {
    const [status, change] = [find("[role=status]", this), find("a", this)];
    // The hour at which they play today is likely to suit tomorrow.
    const hour = new Date().getHours();
    // Subscribing can take many seconds.
    if (status.textContent === say("connecting")) return;
    status.textContent = say("connecting");
    try {
      await turnOn(hour);
      status.textContent = say("reminder_on", { time: hourName(hour) });
      find("button", this).hidden = true;
      change.hidden = false;
      change.focus();
    } catch (error) {
      status.textContent = explain(error);
    }
  }
}

customElements.define("reminder-offer", ReminderOffer);
