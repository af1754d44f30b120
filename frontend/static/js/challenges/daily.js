/** Takes the challenge on a daily's page, and shows its outcome when the run has ended. */

import { find } from "../site/text.js";
import { fetchCard, persist, take } from "./card.js";

const outcome = find("#challenge-outcome");
const panel = /** @type {HTMLElement} */ (outcome.closest("[data-state]"));
const { key = "", card: address = "" } = outcome.dataset;

/** A run that was given up offline ends only when that reaches the server. */
async function showOutcome() {
  const card = await fetchCard(address);
  const isDecided = card?.hasAttribute("data-is-decided");
  if (card && isDecided) outcome.replaceChildren(card);
  return !card || Boolean(isDecided);
}

persist(() => take(key).then(() => true));
const observer = new MutationObserver(() => {
  if (!panel.matches("[data-state=won], [data-state=given_up]")) return;
  observer.disconnect();
  persist(showOutcome);
});
observer.observe(panel, { attributeFilter: ["data-state"] });
