/** Draws the timeline under the cards: a slider over a chart of the whole game. */

/** @import { Recording } from "./recording.js" */
/** @import { Report } from "./analysis.js" */
import { find } from "../site/text.js";
import { isTakeBack } from "./recording.js";

const SVG = "http://www.w3.org/2000/svg";
// The chart is 100 high. With an analysis, progress is drawn above this line and time below it.
const HORIZON = 68;
const LEAST_HEIGHT = 7;

/** @param {string} className @param {string} d */
function path(className, d) {
  const element = document.createElementNS(SVG, "path");
  element.setAttribute("class", className);
  element.setAttribute("d", d);
  return element;
}

export class Timeline {
  #element;
  #picture;
  #slider;

  /** @param {HTMLElement} element @param {(at: number) => void} onScrub */
  constructor(element, onScrub) {
    this.#element = element;
    this.#picture = find("svg", element);
    this.#slider = /** @type {HTMLInputElement} */ (find("input", element));
    this.#slider.addEventListener("input", () => onScrub(this.#slider.valueAsNumber));
    // A phone moves a slider only by its thumb, and here the whole picture is the handle.
    /** @param {PointerEvent} event */
    const scrub = ({ clientX, pointerId }) => {
      if (!element.hasPointerCapture(pointerId)) return;
      const { left, width } = this.#picture.getBoundingClientRect();
      onScrub(Math.round(((clientX - left) / width) * Number(this.#slider.max)));
    };
    element.addEventListener("pointermove", scrub);
    element.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      element.setPointerCapture(event.pointerId);
      scrub(event);
    });
  }

  /** @param {Recording} recording @param {Report | null} report */
  draw(recording, report) {
    this.#slider.max = String(recording.length);
    this.#element.classList.toggle("analysed", report !== null);
    this.#picture.setAttribute("viewBox", `0 0 ${recording.length || 1} 100`);
    this.#picture.replaceChildren(
      ...(report ? verdicts(report, recording.length) : []),
      ...thinks(recording, report ? { base: HORIZON + 3, reach: 29 } : { base: 100, reach: -90 }),
      path("mistakes", (report?.mistakes ?? []).map(({ step }) => `M${step - 1} 6v.01`).join("")),
    );
  }

  /** @param {number} at @param {string} words what a screen reader says of it */
  point(at, words) {
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-valuetext", words);
    this.#element.style.setProperty("--at", String(at / (Number(this.#slider.max) || 1)));
  }
}

/** Draws each stretch in its verdict's colour, with the game's progress as its height. @param {Report} report @param {number} length */
function verdicts({ stretches, progress }, length) {
  /** @param {number} at */
  const top = (at) => HORIZON - LEAST_HEIGHT - (progress[at] / 100) * (HORIZON - 2 * LEAST_HEIGHT);
  return stretches.flatMap(({ first, last, verdict }) => {
    // A step has the colour of the position that it leads to.
    const [left, right] = length ? [Math.max(0, first - 1), last] : [0, 1];
    let ridge = "";
    for (let x = left; x <= right; x++) ridge += `L${x} ${top(Math.min(x, length)).toFixed(1)}`;
    return [
      path(`band ${verdict}`, `M${left} 0H${right}V${HORIZON}H${left}`),
      path(verdict, `M${left} ${HORIZON}${ridge}V${HORIZON}`),
    ];
  });
}

/** A bar for the time before each step. @param {Recording} recording @param {{base: number, reach: number}} scale */
function thinks(recording, { base, reach }) {
  const spans = recording.steps.map((_, at) => (recording.isTimed ? recording.thinkAt(at) : 0));
  const longest = spans.reduce((a, b) => Math.max(a, b), 1);
  const bars = { moves: "", retreats: "" };
  recording.steps.forEach((step, at) => {
    // The square root keeps one long pause from flattening the other bars.
    const height = reach * (0.18 + 0.82 * Math.sqrt(spans[at] / longest));
    bars[isTakeBack(step) ? "retreats" : "moves"] +=
      `M${at + 0.1} ${base}v${height.toFixed(1)}h.8V${base}`;
  });
  return Object.entries(bars).map(([name, d]) => path(name, d));
}
