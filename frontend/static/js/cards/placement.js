/** Computes each card's position within its pile, and finds the card or pile under a point. */

/** @import { Arrangement, Point, Shape } from "./arrangement.js" */
import { clamp, INDEX_STRIP, LARGE_CARD, stripFor } from "./card-index.js";

/**
 * @typedef {object} Card
 * @property {number} id
 * @property {string | null} face null until known
 * @property {boolean} isFaceUp
 * @property {boolean} [isSeenThrough] it is drawn face up, and marked as lying face down
 *
 * @typedef {Record<string, Card[]>} Piles
 * @typedef {object} SpotDetails
 * @property {string} pile
 * @property {number} z
 * @property {number} strip how much shows from its top, in hundredths of its width, up to `WHOLE`
 * @property {boolean} isCovered only its top shows
 * @property {boolean} isFanned only its left edge shows
 * @property {boolean} isBuried nothing of it shows
 * @typedef {Point & SpotDetails} Spot
 * @typedef {Point & {width: number, height: number}} Box
 */

/** The `strip` of a card whose index is fully visible. */
export const WHOLE = 140;

// In card widths.
const WIDEST_STEP = 0.92;
const FACE_DOWN_STEP = { tight: 0.07, plain: 0.16, roomy: 0.3 };
const FAN_STEP = 0.5;
// In pixels.
const FINGER = 48;
const NOTICE_ROOM = 60;

/**
 * @param {Shape} shape
 * @param {Arrangement} arrangement
 * @param {Piles} piles
 * @returns {Map<number, Spot>}
 */
export function placeCards(shape, arrangement, piles) {
  const spots = new Map();
  const { card, overlap, bottom, index } = arrangement;
  /** @param {number} pixels */
  const strip = (pixels) =>
    pixels >= stripFor(index) * card.width - 0.5 ? WHOLE : Math.floor((100 * pixels) / card.width);
  for (const [pile, cards] of Object.entries(piles)) {
    const slot = arrangement.slots[pile];
    const isColumn = shape.tableau.includes(pile);
    const steps = isColumn && !shape.places ? columnSteps(arrangement, slot, cards) : null;
    const fan = pile === "w" ? Math.min(shape.wasteFan, cards.length) : 1;
    const isOverlapped = shape.covers[pile]?.some((cover) => piles[cover].length) ?? false;
    let y = slot.y;
    cards.forEach(({ id, isFaceUp }, n) => {
      const fromTop = cards.length - 1 - n;
      const isCovered = isOverlapped || (isColumn && fromTop > 0);
      const spot = {
        x: slot.x,
        y: Math.round(y),
        pile,
        z: 1 + n + (shape.places?.[pile]?.row ?? 0),
        strip: isCovered ? strip(steps?.up ?? overlap) : steps ? strip(bottom - y) : WHOLE,
        isFanned: false,
        isBuried: !isColumn && fromTop > fan,
        isCovered,
      };
      if (isColumn) y += steps ? (isFaceUp ? steps.up : steps.down) : overlap;
      else if (fan > 1) Object.assign(spot, inFan(arrangement, slot, fan, fromTop, strip));
      spots.set(id, spot);
    });
  }
  return spots;
}

/** @param {Arrangement} arrangement @param {Point} slot @param {number} size of the fan @param {number} fromTop @param {(pixels: number) => number} strip */
function inFan({ card, fan }, { x, y }, size, fromTop, strip) {
  const step = Math.round(FAN_STEP * card.width);
  const along = Math.max(0, size - 1 - fromTop) * step;
  if (fan === "down")
    return { y: y + along, ...(fromTop && { strip: strip(step), isCovered: true }) };
  return { x: x + along - (fan === "left" ? (size - 1) * step : 0), isFanned: fromTop > 0 };
}

/**
 * The distances between a column's face-up and face-down cards. As a column grows, it first loses
 * its spare room, then squeezes face-down cards, then indexes, and last cuts off its bottom card.
 * @param {Arrangement} arrangement @param {Point} slot @param {Card[]} cards
 */
function columnSteps({ card, bottom, index, hasPilesBelow }, slot, cards) {
  const { width, height } = card;
  const covered = cards.slice(0, -1);
  const ups = covered.filter((each) => each.isFaceUp).length;
  const downs = covered.length - ups;
  const room = bottom - slot.y - height;
  const full = stripFor(index) * width;
  const roomy = clamp(FINGER, full, WIDEST_STEP * width);
  /** What is left for each face-down card. @param {number} space @param {number} up */
  const forDown = (space, up) => (space - ups * up) / (downs || 1) / width;
  const { tight, plain, roomy: wide } = FACE_DOWN_STEP;
  const down =
    width *
    clamp(
      forDown(room - NOTICE_ROOM, roomy),
      clamp(forDown(room, full), tight, plain),
      width < LARGE_CARD ? wide : plain,
    );
  /** @param {number} space */
  const forUp = (space) => (space - downs * down) / (ups || 1);
  const least = INDEX_STRIP * width;
  if (forUp(room) >= least || hasPilesBelow)
    return { up: clamp(forUp(room - NOTICE_ROOM), Math.min(full, forUp(room)), roomy), down };
  return { up: Math.min(least, forUp(room + height - least * 1.2)), down };
}

/**
 * The topmost card at a point, by where cards are going rather than where they are drawn, so
 * that a tap during an animation hits what the player expects. A near miss counts.
 * Below a column, or on an empty one, it is the column.
 * @param {Shape} shape @param {Arrangement} arrangement @param {Map<number, Spot>} spots @param {Point} point
 * @returns {{pile: string, id?: number} | undefined}
 */
export function hitTest(shape, { card, slots, bottom }, spots, point) {
  for (const slack of [0, card.width * 0.2]) {
    /** @param {Point} corner */
    const covers = ({ x, y }) =>
      point.x >= x - slack &&
      point.x < x + card.width + slack &&
      point.y >= y - slack &&
      point.y < y + card.height + slack;
    const [top] = [...spots].filter(([, spot]) => covers(spot)).sort(([, a], [, b]) => b.z - a.z);
    if (top) return { pile: top[1].pile, id: top[0] };
    const pile = Object.keys(slots).find((name) => name[0] !== "t" && covers(slots[name]));
    if (pile) return { pile };
  }
  const column = shape.tableau.find((name) => {
    const { x, y } = slots[name];
    return point.x >= x && point.x < x + card.width && point.y >= y && point.y < bottom;
  });
  return column && !shape.places ? { pile: column } : undefined;
}

/**
 * The pile that a dropped card is meant for: a target that it touches, else one in the group of
 * cells or foundations that it is over, else whatever it covers most.
 * @param {Shape} shape @param {Arrangement} arrangement @param {Point} corner of the dropped card
 * @param {string} source @param {string[]} targets
 * @returns {string | undefined}
 */
export function dropTarget(shape, arrangement, corner, source, targets) {
  const { card, slots, bottom, hasPilesBelow } = arrangement;
  /** The share of the card that is over a pile. A column reaches to the table's edge. @param {string} pile */
  const share = (pile) => {
    const { x, y } = slots[pile];
    const isColumn = !shape.places && shape.tableau.includes(pile);
    const foot = isColumn ? bottom + (hasPilesBelow ? 0 : card.height) : y + card.height;
    const across = Math.max(0, card.width - Math.abs(corner.x - x));
    const down = Math.max(0, Math.min(corner.y + card.height, foot) - Math.max(corner.y, y));
    return (across * down) / (card.width * card.height);
  };
  /** @param {string[]} piles @returns {string | undefined} */
  const most = (piles) =>
    piles.filter((p) => share(p) > 0.12).sort((a, b) => share(b) - share(a))[0];

  const over = most(Object.keys(slots));
  // Putting a card back where it was must not play it on a neighbour.
  if (over === source && share(source) > 0.7) return source;
  const group = [shape.cells, shape.foundations].find((piles) => over && piles.includes(over));
  const inGroup = group?.includes(source)
    ? undefined
    : targets.find((pile) => group?.includes(pile));
  return most(targets) ?? inGroup ?? over;
}
