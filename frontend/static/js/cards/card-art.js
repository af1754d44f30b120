/** Draws a card's face from the shapes in `templates/cards/`, on a 100 × 140 grid. */

import { LARGE_CARD, layIndex } from "./card-index.js";

/**
 * How all the cards of a table are drawn.
 * @typedef {object} Look
 * @property {number} width in pixels
 * @property {number} index its full height, in hundredths of the width
 * @property {boolean} largePrint
 * @property {boolean} localLetters
 */

export const CARD_RATIO = 1.4;

/** The Swedish and Danish letters for ranks. @type {Record<string, string>} */
const LOCAL_LETTERS = { A: "E", J: "Kn", Q: "D" };

/** @param {string} rank @param {boolean} isLocal */
export const cornerLetter = (rank, isLocal) => glyphOf(rank, isLocal).replace("T", "10");

/** @param {string} rank @param {boolean} isLocal */
const glyphOf = (rank, isLocal) => (isLocal && LOCAL_LETTERS[rank]) || rank;

const [LEFT, MIDDLE, RIGHT] = [27, 50, 73];
/** @param {...number} rows */
const sides = (...rows) =>
  rows.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
/** @param {...number} rows */
const middle = (...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<string, number[][]>} */
const PIPS = {
  2: middle(62, 114),
  3: middle(57, 88, 119),
  4: sides(62, 114),
  5: [...sides(59, 117), ...middle(88)],
  6: sides(57, 88, 119),
  7: [...sides(57, 88, 119), ...middle(72.5)],
  8: [...sides(57, 88, 119), ...middle(72.5, 103.5)],
  9: [...sides(54, 77, 100, 123), ...middle(88.5)],
  T: [...sides(54, 77, 100, 123), ...middle(65.5, 111.5)],
};

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  const half = size / 2;
  return `<use href="#suit-${suit}" x="${x - half}" y="${y - half}" width="${size}" height="${size}"/>`;
}

/** Small cards get one bold pip, which reads better. @param {string} card @param {Look} look */
function picture([rank, suit], { width, largePrint }) {
  if ("JQK".includes(rank)) return `<use href="#court-${rank}"/>`;
  const pips = width >= LARGE_CARD && !largePrint && PIPS[rank];
  if (!pips) return pip(suit, MIDDLE, 88, 76);
  return pips.map(([x, y]) => pip(suit, x, y, pips.length > 8 ? 22 : 25)).join("");
}

/** Draws a face. Call `fitFace` afterwards to position its parts. @param {Element} element @param {string} card such as `TD` @param {Look} look @param {boolean} isBeak */
export function paintFace(element, card, look, isBeak) {
  if (!/^[A2-9TJQK][CDHS]$/.test(card)) throw new Error(`${card} is not a card`);
  const [rank, suit] = card;
  const parts = [
    `<g class="picture">${isBeak ? '<use href="#penguin" x="4" y="42" width="92" height="92"/>' : picture(card, look)}</g>`,
    `<use class="index-rank rank" href="#rank-${glyphOf(rank, look.localLetters)}"/>`,
    `<use class="index-suit" href="#suit-${suit}" width="100" height="100"/>`,
    isBeak ? '<use class="index-penguin" href="#penguin" width="100" height="100"/>' : "",
  ];
  element.innerHTML = `<svg class="face suit-${suit}" viewBox="0 0 100 140" aria-hidden="true">${parts.join("")}</svg>`;
}

/** Scales a drawn face to the visible part of its card. @param {Element} element @param {string} card @param {Look} look @param {{strip: number, isFanned: boolean}} shown */
export function fitFace(element, card, { width, index, localLetters }, { strip, isFanned }) {
  const [picture, rank, suit, penguin] = element.querySelectorAll(".face > *");
  const room = { index, strip, isFanned, isBeak: Boolean(penguin) };
  const laid = layIndex(glyphOf(card[0], localLetters), room);
  picture.setAttribute("transform", laid.picture);
  rank.setAttribute("transform", laid.rank);
  // In pixels, as the ranks' strokes do not stretch with them.
  rank.setAttribute("stroke-width", ((laid.stroke * width) / 100).toFixed(2));
  suit.setAttribute("transform", laid.suit);
  penguin?.setAttribute("transform", laid.penguin);
}

/**
 * What an empty pile shows: a rank, perhaps over a suit or a last rank, or an icon, or words.
 * @typedef {{rank?: string, lastRank?: string, suit?: string, icon?: string, words?: string}} Mark
 */

/** @param {HTMLElement} element @param {Mark} mark @param {Look} look */
export function paintMark(
  element,
  { rank, lastRank, suit, icon, words = "" },
  { width, localLetters },
) {
  /** @param {string} letter @param {number} y */
  function rankAt(letter, y) {
    const glyph = glyphOf(letter, localLetters);
    const x = glyph === "T" || glyph === "Kn" ? 23 : 34;
    return `<use class="rank" href="#rank-${glyph}" stroke-width="${width * 0.075}" transform="translate(${x} ${y}) scale(1.6)"/>`;
  }
  const shapes = [
    rank && rankAt(rank, suit || lastRank ? 18 : 48),
    lastRank && rankAt(lastRank, 78),
    suit && pip(suit, MIDDLE, 102, 50),
    icon && `<use href="#icon-${icon}" x="22" y="42" width="56" height="56"/>`,
  ].filter(Boolean);
  element.dataset.mark = icon ?? `${rank ?? ""}${suit ?? ""}`;
  if (!shapes.length) element.textContent = words;
  else element.innerHTML = `<svg viewBox="0 0 100 140">${shapes.join("")}</svg>`;
}
