/** Starts an analysis page. The replay can be browsed while the solver works. */

/** @import { Report } from "./analysis.js" */
import "../site/site.js";
import { reducedMotion } from "../cards/motion.js";
import { Refusal } from "../net/api.js";
import { find, pageData, say } from "../site/text.js";
import { analysisOf } from "./analysis.js";
import { showFindings } from "./findings.js";
import { Review } from "./review.js";
import { ReplayScreen } from "./screen.js";

/** @type {Review | undefined} */
let review;
const replay = new ReplayScreen({
  mistake: () => review?.goToMistake(1),
  "earlier-mistake": () => review?.goToMistake(-1),
});
const { viewer, recording } = replay;

/** @param {number} percent @param {string} trouble */
function showProgress(percent, trouble) {
  find("#analysing").setAttribute("value", String(percent));
  replay.table.notices.setStatus("connection", trouble);
}

/** @param {number} at */
function showMoment(at) {
  review?.goTo(at);
  scrollTo({ top: 0, behavior: reducedMotion.matches ? "instant" : "smooth" });
}

/** The moment to open on: where it went wrong, or was given up. @param {Report} report */
function openingStep({ mistakes, stretches, progress }) {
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
    const isUntouched = viewer.playback.at === 0 && replay.linkedStep === null;
    if (!viewer.isPlaying) review.goTo(isUntouched ? openingStep(report) : viewer.playback.at);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    find("#verdict").textContent = say("not_analysed");
    showProgress(0, error.message);
  }
  find("#analysing").hidden = true;
}

analyse();
