/** Shows what follows an ended run: the next step and, after giving up, the move that lost. */

import { fetchPage, preservingFocus } from "../boards/live-parts.js";
import { analysisOf, verdictAt } from "../replays/analysis.js";
import { find, say, sleep } from "../site/text.js";
import { withCardSigns } from "../table/speech.js";
import { connectDayCard } from "./day-card.js";

const RETRY_MS = 3000;
let explained = "";

/** @param {string} run @param {boolean} isStale whether the page was rendered before now */
export async function showAfterwards(run, isStale) {
  if (isStale) await renderAgain();
  connectDayCard();
  if (find("#challenge").dataset.state !== "given_up" || explained === run) return;
  explained = run;
  const text = await losingMove(run).catch(() => "");
  find("#losing-move").replaceChildren(...withCardSigns(text));
}

/** Waits until the server has the ending too, as after giving up offline. */
async function renderAgain() {
  for (;;) {
    const page = await fetchPage().catch(() => null);
    if (page?.querySelector("[data-state=won], [data-state=given_up]")) {
      for (const id of ["#onward", "#credit"])
        preservingFocus(find(id), () => find(id).replaceChildren(...find(id, page).childNodes));
      return;
    }
    await sleep(RETRY_MS);
  }
}

/** @param {string} run */
async function losingMove(run) {
  const report = await analysisOf(run, () => {}, { withLines: false });
  const last = report.mistakes.find(({ regained_at }) => regained_at === null);
  if (!last)
    return verdictAt(report, report.progress.length - 1) === "won" ? say("lost_never") : "";
  return `${say("lost_at", { number: last.number })} ${last.reason ?? ""}`.trim();
}
