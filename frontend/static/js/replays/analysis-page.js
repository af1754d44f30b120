/** An analysis' page. The game can be looked through while the solver works. */

/** @import { Report } from "./analysis.js" */
import "../site/site.js";
import { reducedMotion } from "../cards/sprite.js";
import { Refusal } from "../net/api.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, pageData, say } from "../site/text.js";
import { analysisOf } from "./analysis.js";
import { showFindings } from "./findings.js";
import { Review } from "./review.js";
import { Study } from "./study.js";

/** @type {Review | undefined} */
let review;
const study = new Study({
  mistake: () => review?.goToMistake(1),
  "earlier-mistake": () => review?.goToMistake(-1),
});
const { viewer, recording } = study;

/** @param {number} percent @param {string} trouble */
function showProgress(percent, trouble) {
  find("#analysing").setAttribute("value", String(percent));
  study.table.notices.stand("connection", trouble);
}

/** @param {number} at */
function showMoment(at) {
  review?.goTo(at);
  scrollTo({ top: 0, behavior: reducedMotion.matches ? "instant" : "smooth" });
}

/** The moment to open on: where it went wrong, or was given up. @param {Report} report */
function cruxOf({ mistakes, stretches, progress }) {
  if (mistakes.length) return mistakes[0].step - 1;
  return stretches.length > 1 || progress.at(-1) !== 100 ? stretches[0].last : 0;
}

async function analyse() {
  try {
    const report = await analysisOf(pageData("analysed"), showProgress);
    showProgress(100, "");
    review = new Review(viewer, recording, report);
    showFindings(report, recording, showMoment);
    find("[data-watch=mistake]").hidden = !report.mistakes.length;
    const isUntouched = viewer.playback.at === 0 && study.linkedStep === null;
    if (!viewer.isPlaying) review.goTo(isUntouched ? cruxOf(report) : viewer.playback.at);
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    find("#verdict").textContent = say("not_analysed");
    showProgress(0, fault.message);
  }
  find("#analysing").hidden = true;
}

analyse();
// A recording does not age, and a reload would lose the place in it.
whenStale((cause) => cause === "player" && reload());
