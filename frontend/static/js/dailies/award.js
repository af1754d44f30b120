/** Shows and words what a win earned: its medal, the gap to the next, and its marks. */

import { element, find, formatTime, say } from "../site/text.js";

/**
 * @typedef {"gold" | "silver" | "bronze"} Medal
 * @typedef {{medal: Medal | null, next_medal: Medal | null, missed_by: number | null, marks: string[]}} Award
 */

const SVG = "http://www.w3.org/2000/svg";
const EMOJI = { gold: "🥇", silver: "🥈", bronze: "🥉" };

/** @param {Award | null} award @param {string} whyNone the message for a win that earns nothing */
export function showAward(award, whyNone) {
  const parts = award ? partsOf(award) : [line("p", "quiet", say(whyNone))];
  find("#award").replaceChildren(...parts);
}

/** The lines for the shared text. @param {Award | null} award */
export function awardLines(award) {
  if (!award) return [];
  const { medal, marks } = award;
  const earned = [medal && say(`medal_${medal}`), gapOf(award)].filter(Boolean).join(" · ");
  return [
    earned && `${medal ? EMOJI[medal] : "🎯"} ${earned}`,
    marks.length && `✨ ${marks.map((mark) => say(mark)).join(" · ")}`,
  ];
}

/** @param {Award} award */
function partsOf(award) {
  const { medal, marks } = award;
  const parts = [];
  if (medal) parts.push(line("p", "earned", icon("medal", medal), say(`medal_${medal}`)));
  if (award.missed_by) parts.push(line("p", "missed", gapOf(award)));
  const items = marks.map((mark) => line("li", "", icon("icon", "check"), say(mark)));
  if (items.length) parts.push(line("ul", "plain-list marks", ...items));
  return parts;
}

/** Rounded up, so that a miss is never shown as 0:00.00. @param {Award} award */
function gapOf({ next_medal, missed_by }) {
  return missed_by ? say(`missed_${next_medal}`, { time: formatTime(missed_by + 9, 2) }) : "";
}

/** @param {string} tag @param {string} className @param {(Node | string)[]} content */
function line(tag, className, ...content) {
  const made = Object.assign(element(tag), { className });
  made.append(...content);
  return made;
}

/** @param {"icon" | "medal"} kind @param {string} name */
function icon(kind, name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("class", kind);
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `#${kind}-${name}`);
  svg.append(use);
  return svg;
}
