/** Sizes a card's index (its rank and suit) to fit its visible strip. Units are % of the card's width. */

/** The least part of a card's width that should show, from its top. */
export const INDEX_STRIP = 0.41;
/** Under this strip a card is hard to tell from its neighbours. */
export const TIGHT_STRIP = 33;
/** From this width in pixels, a card has a small index and all its pips. */
export const LARGE_CARD = 80;

const MARGIN = 5;
const GLYPH = { width: 21, height: 28 };
/** @type {Record<string, number>} */
const WIDE_GLYPHS = { Q: 24, T: 33, Kn: 37 };
/** The height at which a glyph has the proportions that it was drawn in. */
const NATURAL = 34;
const PENGUIN_WIDTH = 24;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** The height of an index on an uncovered card. @param {number} width in pixels @param {boolean} isLargePrint */
export function fullIndex(width, isLargePrint) {
  if (isLargePrint) return clamp(5600 / width, 50, 74);
  return width >= LARGE_CARD ? NATURAL : clamp(2900 / width, NATURAL, 54);
}

/** How much of a card must be visible to show such an index, in card widths. @param {number} index */
export const stripFor = (index) => (index + 2 * MARGIN) / 100;

/** @param {number} x @param {number} y @param {number} across @param {number} down */
const placed = (x, y, across, down) =>
  `matrix(${[across, 0, 0, down, x, y].map((number) => +number.toFixed(3))})`;

/**
 * Where the parts of a face go, as SVG transforms. Suit and penguin are drawn 100 by 100.
 * @param {string} glyph the rank's shape
 * @param {{index: number, strip: number, isFanned: boolean, isBeak: boolean}} room
 */
export function layIndex(glyph, { index, strip, isFanned, isBeak }) {
  const top = clamp((strip - 12) * 0.12, 1, MARGIN);
  // Of a fanned card only the left edge shows, so its suit goes under its rank.
  const height = Math.min(index, strip - 2 * top, isFanned ? 58 : 100);
  const glyphWidth = WIDE_GLYPHS[glyph] ?? GLYPH.width;
  const isWide = glyphWidth > 30;
  // A squeezed index stays wider than it is high, which is easier to read.
  const size = Math.max(height, (height + NATURAL) / 2);

  const penguinWidth = isBeak ? PENGUIN_WIDTH : 0;
  const suitWidth = Math.min(size, (isWide || isFanned ? 38 : 45) - penguinWidth * 0.4);
  const suitHeight = Math.min(height, suitWidth * 1.3);
  const rankWidth = isFanned ? 41 : 100 - 2 * MARGIN - suitWidth - (penguinWidth || 1);
  const stroke = clamp(height * 0.16, 3, rankWidth * (isWide ? 0.15 : 0.22));
  const across = Math.min((size - stroke) / GLYPH.height, (rankWidth - stroke) / glyphWidth);
  const suit = isFanned
    ? { x: MARGIN, y: top + height + 6 }
    : { x: 100 - MARGIN + 1 - suitWidth - penguinWidth, y: top + (height - suitHeight) / 2 };
  const penguinHeight = Math.min(height, PENGUIN_WIDTH * 1.7);
  const picture = Math.min(1, (132 - top - height) / 93);
  return {
    stroke,
    rank: placed(MARGIN + stroke / 2, top + stroke / 2, across, (height - stroke) / GLYPH.height),
    suit: placed(suit.x, suit.y, suitWidth / 100, suitHeight / 100),
    picture: placed(50 * (1 - picture), 135 * (1 - picture), picture, picture),
    // The penguin goes after the suit. Beside the rank, its white belly would look like a zero.
    penguin: placed(
      98 - PENGUIN_WIDTH * 1.2,
      top + (height - penguinHeight) / 2,
      (PENGUIN_WIDTH * 1.4) / 100,
      penguinHeight / 100,
    ),
  };
}
