/** Lists an analysis' findings beside the table. Each is a button that shows its position. */

import { element, find, formatTime, say } from "../site/text.js";
/** @import { Mistake, Report, TimeSpent } from "./analysis.js" */
/** @import { Recording } from "./recording.js" */
import { cardSign, moveByCards, withCardSigns } from "../table/speech.js";
import { headline, verdictAt } from "./analysis.js";

/** @typedef {{at: number, tone: string, title: string, figure?: string, lines?: string[]}} Finding */

/** @param {Report} report @param {Recording} recording @param {(at: number) => void} goTo */
export function showFindings(report, recording, goTo) {
  const { mistakes, time } = report;
  const turns = [
    ...mistakes.map((mistake) => ofMistake(mistake, recording)),
    ...undecided(report, recording),
    ...ending(report, recording),
  ];
  turns.sort((a, b) => a.at - b.at);
  find("#verdict").textContent = headline(report);
  find("#turns").replaceChildren(...turns.map((finding) => item(finding, goTo)));
  find("#turns").hidden = !turns.length;
  find("#hindsight").hidden = !mistakes.some(
    ({ step }) => recording.moments[step - 1].position.faceDown.size,
  );

  find("#against-par").textContent = againstPar(report);
  find("#taken-back").textContent = String(report.taken_back);
  find("#time-spent").hidden = !time;
  if (time) showTime(time, report, recording, goTo);
  find("#findings").hidden = false;
}

/** @param {Report} report */
function againstPar({ moves, par, progress }) {
  const facts = { moves, par, count: Math.abs(moves - par) };
  if (progress.at(-1) !== 100) return say("short_of_par", facts);
  return say(moves === par ? "at_par" : moves > par ? "over_par" : "under_par", facts);
}

/** @param {Mistake} mistake @param {Recording} recording @returns {Finding} */
function ofMistake({ step, number, move, better, reason, regained_at: regained }, recording) {
  const { moments, times, isTimed } = recording;
  const { position } = moments[step - 1];
  const time = formatTime(times[regained ?? step] - times[step]);
  const fate = isTimed ? "regained_after" : "regained";
  return {
    at: step - 1,
    tone: "lost",
    title: say("move_number", { number }),
    figure: isTimed ? formatTime(times[step]) : "",
    lines: [
      say("loses", { move: moveByCards(position, move, cardSign) }),
      ...(reason ? [reason] : []),
      say("better", { move: moveByCards(position, better, cardSign) }),
      say(regained === null ? "never_regained" : fate, { time }),
    ],
  };
}

/** The stretches that the solver could not decide, except those entered by undoing. @param {Report} report @param {Recording} recording @returns {Finding[]} */
function undecided({ stretches }, { moments }) {
  return stretches.flatMap(({ first, last, verdict }, n) => {
    if (verdict !== "unknown" || moments[first].moves < moments[first - 1].moves) return [];
    const endsLost = stretches[n + 1]?.verdict === "lost";
    const numbers = moments.slice(first, last + (endsLost ? 2 : 1)).map(({ moves }) => moves);
    const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
    const facts = { first: low, last: high, number: low };
    const title = say(low < high ? "move_numbers" : "move_number", facts);
    return { at: first - 1, tone: verdict, title, lines: [say(endsLost ? "doubt_lost" : "doubt")] };
  });
}

/** @param {Report} report @param {Recording} recording @returns {Finding[]} */
function ending({ stretches, progress }, { length: at }) {
  if (stretches.at(-1)?.verdict !== "won" || progress[at] === 100) return [];
  return [{ at, tone: "won", title: say("the_end"), lines: [say("ended_winnable")] }];
}

/** @param {TimeSpent} time @param {Report} report @param {Recording} recording @param {(at: number) => void} goTo */
function showTime(time, report, { moments, length }, goTo) {
  for (const verdict of /** @type {const} */ (["won", "lost", "unknown"])) {
    find(`#shares .${verdict}`).style.flexGrow = String(time[verdict]);
    find(`#times .${verdict} dd`).textContent = formatTime(time[verdict]);
  }
  find("#times .unknown").hidden = !time.unknown;
  const thinks = time.thinks.map(({ at, ms }) => ({
    at,
    tone: verdictAt(report, at),
    title: at === length ? say("the_end") : say("think", { number: moments[at].moves + 1 }),
    figure: formatTime(ms, 1),
  }));
  find("#thinks").replaceChildren(...thinks.map((finding) => item(finding, goTo)));
  find("#longest-thinks").hidden = !thinks.length;
}

/** @param {Finding} finding @param {(at: number) => void} goTo */
function item({ at, tone, title, figure = "", lines = [] }, goTo) {
  const button = Object.assign(element("button"), { className: tone, onclick: () => goTo(at) });
  button.append(
    element("b", title),
    element("small", figure),
    ...lines.map((line) => {
      const span = element("span");
      span.append(...withCardSigns(line));
      return span;
    }),
  );
  const entry = element("li");
  entry.append(button);
  return entry;
}
