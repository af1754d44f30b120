/** Connects the Share button of the day's card, if the page has one. */

import { connectSharing } from "../site/sharing.js";
import { find } from "../site/text.js";

export function connectDayCard() {
  if (document.querySelector("reminder-offer")) import("../reminders/offer.js").catch(() => {});
  const button = document.getElementById("share-day");
  if (!button) return;
  const { text, url = "" } = button.dataset;
  connectSharing(button, find(".day-card .copy"), () => ({ text, url }), "share_copied");
}
