/** Draws a card's face from the shapes in `templates/cards/`, on a 100 × 140 grid. */

export const CARD_RATIO = 1.4;
/** The part of a card's width that must show, from its top, for a full-sized index. */
export const INDEX_STRIP = 0.41;

/** Swedish and Danish share these. @type {Record<string, string>} */
const LOCAL_LETTERS = { A: "E", J: "Kn", Q: "D" };

/** @param {string} rank @param {boolean} isLocal */
export function cornerLetter(rank, isLocal) {
  return (isLocal && LOCAL_LETTERS[rank]) || (rank === "T" ? "10" : rank);
}

/** @param {string} rank @param {boolean} isLocal */
const rankShape = (rank, isLocal) => `#rank-${(isLocal && LOCAL_LETTERS[rank]) || rank}`;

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

/** @param {string} card @param {boolean} isLarge small cards get one bold pip, which reads better */
function picture([rank, suit], isLarge) {
  if ("JQK".includes(rank)) return `<use href="#court-${rank}"/>`;
  const pips = isLarge && PIPS[rank];
  if (!pips) return pip(suit, MIDDLE, 88, rank === "A" ? 74 : 64);
  return pips.map(([x, y]) => pip(suit, x, y, pips.length > 8 ? 22 : 25)).join("");
}

/** @param {Element} element @param {string} card such as `TD` */
export function paintFace(element, card, { isLarge = false, localLetters = false } = {}) {
  if (!/^[A2-9TJQK][CDHS]$/.test(card)) throw new Error(`${card} is not a card`);
  const [rank, suit] = card;
  element.innerHTML = `<svg class="face suit-${suit}" viewBox="0 0 100 140" aria-hidden="true">
    <g class="picture">${picture(card, isLarge)}</g>
    <g class="index-rank"><use class="rank" href="${rankShape(rank, localLetters)}" x="10" y="7"/></g>
    <g class="index-suit">${pip(suit, 77, 21, 34)}</g>
    <g class="side-suit">${pip(suit, 20, 58, 30)}</g>
  </svg>`;
}

/** The faint mark on an empty pile. @param {Element} element @param {string} mark a suit, a rank or `again` */
export function paintMark(element, mark, localLetters = false) {
  const shapes = {
    suit: pip(mark, MIDDLE, 70, 48),
    rank: `<use class="rank" href="${rankShape(mark, localLetters)}" transform="translate(${mark === "T" ? 27 : 34} 48) scale(1.6)"/>`,
    icon: `<use href="#icon-${mark}" x="22" y="42" width="56" height="56"/>`,
  };
  const shape = mark.length > 1 ? shapes.icon : "CDHS".includes(mark) ? shapes.suit : shapes.rank;
  element.innerHTML = mark && `<svg viewBox="0 0 100 140" aria-hidden="true">${shape}</svg>`;
}
