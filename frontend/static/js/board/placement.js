/** Where each card of a pile goes, and what lies under a point. */

/** @import { Arrangement, Point, Shape } from "./arrangement.js" */
import { INDEX_STRIP } from "./card-art.js";

/**
 * @typedef {{id: number, face: string | null, isFaceUp: boolean}} Card `face` is null until known
 * @typedef {Record<string, Card[]>} Piles
 * @typedef {object} SpotDetails
 * @property {string} pile
 * @property {number} z
 * @property {number} squeeze how far the index shrinks to stay in view
 * @property {boolean} isCovered only its top shows
 * @property {boolean} isFanned only its left edge shows
 * @property {boolean} isBuried nothing of it shows
 * @typedef {Point & SpotDetails} Spot
 * @typedef {Point & {width: number, height: number}} Box
 */

// In card widths.
const ROOMY_STEP = 0.66;
const FACE_DOWN_STEP = 0.16;
const FAN_STEP = 0.4;

/**
 * @param {Shape} shape
 * @param {Arrangement} arrangement
 * @param {Piles} piles
 * @param {boolean} isLeftHanded
 * @returns {Map<number, Spot>}
 */
export function placeCards(shape, arrangement, piles, isLeftHanded) {
  const spots = new Map();
  const { width } = arrangement.card;
  for (const [pile, cards] of Object.entries(piles)) {
    const slot = arrangement.slots[pile];
    const isColumn = shape.tableau.includes(pile);
    const steps = isColumn ? columnSteps(shape, arrangement, slot, cards) : null;
    const fan = pile === "w" ? Math.min(shape.wasteFan, cards.length) : 1;
    const isOverlapped = shape.covers[pile]?.some((cover) => piles[cover].length) ?? false;
    let y = slot.y;
    cards.forEach((card, n) => {
      const fromTop = cards.length - 1 - n;
      const z = 1 + n + (shape.places?.[pile]?.row ?? 0);
      const isBuried = !isColumn && fromTop > fan;
      const spot = {
        x: slot.x,
        y: Math.round(y),
        pile,
        z,
        squeeze: 1,
        isFanned: false,
        isBuried,
        isCovered: isOverlapped || (isColumn && fromTop > 0),
      };
      if (steps) {
        if (fromTop) spot.squeeze = Math.min(1, steps.up / (INDEX_STRIP * width));
        y += card.isFaceUp ? steps.up : steps.down;
      } else if (fan > 1) {
        const along = Math.round(Math.max(0, fan - 1 - fromTop) * FAN_STEP * width);
        const whole = Math.round((fan - 1) * FAN_STEP * width);
        if (arrangement.fansDown) spot.y += along;
        else spot.x += isLeftHanded ? along : along - whole;
        spot.isFanned = !arrangement.fansDown && fromTop > 0;
      }
      spots.set(card.id, spot);
    });
  }
  return spots;
}

/**
 * A long column first gives up its face-down cards' room, then the foot of its last card.
 * @param {Shape} shape @param {Arrangement} arrangement @param {Point} slot @param {Card[]} cards
 */
function columnSteps(shape, { card, bottom }, slot, cards) {
  const covered = cards.slice(0, -1);
  const ups = covered.filter((each) => each.isFaceUp).length;
  const downs = covered.length - ups;
  const strip = INDEX_STRIP * card.width;
  if (shape.places) return { up: strip * 1.15, down: strip * 1.15 };
  const room = bottom - slot.y - card.height;
  const roomy = card.width < 70 ? ROOMY_STEP * card.width : strip * 1.04;
  const down = clamp(
    (room - ups * strip) / (downs || 1),
    0.07 * card.width,
    FACE_DOWN_STEP * card.width,
  );
  const up = (room - downs * down) / (ups || 1);
  if (up >= strip) return { up: Math.min(up, roomy), down };
  return { up: Math.min(strip, up + (card.height - strip * 1.2) / (ups || 1)), down };
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The topmost card at a point, by where cards are going rather than where they are drawn, so
 * that a tap during an animation hits what the player expects. A near miss counts.
 * @param {Arrangement} arrangement @param {Map<number, Spot>} spots @param {Point} point
 * @returns {{pile: string, id?: number} | undefined}
 */
export function hitTest({ card, slots }, spots, point) {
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
  return undefined;
}

/**
 * The pile that a dropped card is meant for: a target that it touches, else one in the group of
 * cells or foundations that it is over, else whatever it covers most.
 * @param {Shape} shape @param {Arrangement} arrangement @param {Point} corner of the dropped card
 * @param {string} source @param {string[]} targets
 * @returns {string | undefined}
 */
export function dropTarget(shape, { card, slots, bottom }, corner, source, targets) {
  /** The share of the card that is over a pile. A column reaches to the table's edge. @param {string} pile */
  const share = (pile) => {
    const { x, y } = slots[pile];
    const isColumn = !shape.places && shape.tableau.includes(pile);
    const foot = isColumn ? bottom + card.height : y + card.height;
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
