/** An analysis' page. The game can be looked through while the solver works. */

import "./site.js";
import { reducedMotion } from "../board/sprite.js";
import { Refusal } from "../net/api.js";
import { find, pageData, say } from "../play/text.js";
import { analysisOf } from "../replay/analysis.js";
import { showFindings } from "../replay/findings.js";
import { Review } from "../replay/review.js";
import { Study } from "../replay/study.js";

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
  if (find("#trouble").textContent !== trouble) find("#trouble").textContent = trouble;
}

/** @param {number} at */
function showMoment(at) {
  review?.goTo(at);
  scrollTo({ top: 0, behavior: reducedMotion.matches ? "instant" : "smooth" });
}

async function analyse() {
  try {
    const report = await analysisOf(pageData("analysed"), showProgress);
    showProgress(100, "");
    review = new Review(viewer, recording, report);
    showFindings(report, recording, showMoment);
    find("[data-watch=mistake]").hidden = !report.mistakes.length;
    const isUntouched = viewer.playback.at === 0 && study.linkedStep === null;
    const end = report.progress.at(-1) === 100 ? 0 : recording.length;
    const crux = report.mistakes.length ? report.mistakes[0].step - 1 : end;
    if (!viewer.isPlaying) review.goTo(isUntouched ? crux : viewer.playback.at);
  } catch (fault) {
    if (!(fault instanceof Refusal)) throw fault;
    find("#verdict").textContent = say("not_analysed");
    showProgress(0, fault.message);
  }
  find("#analysing").hidden = true;
}

analyse();
