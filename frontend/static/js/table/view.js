/** Converts a variant and a position into the shape and view that the board draws. */

/** @import { Shape } from "../cards/arrangement.js" */
/** @import { Arrow } from "../cards/arrows.js" */
/** @import { View } from "../cards/board.js" */
/** @import { Mark } from "../cards/card-art.js" */
/** @import { BuildingPosition } from "../engine/building.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Variant } from "../engine/variant.js" */
import { baseRank, homeFor, lastRank } from "../engine/building.js";
import { KING, RANKS, UNKNOWN } from "../engine/cards.js";
import { isBuilding } from "../engine/legality.js";
import { parseMove } from "../engine/moves.js";
import { isHidden } from "../engine/position.js";
import { redealsLeft } from "../engine/stock.js";
import { hasBeak } from "../engine/variant.js";
import { say } from "../site/text.js";

/** The place that turns the stock in games where a tap on the stock picks its top card. */
export const TURN_BUTTON = "next";

/** @type {Record<string, number>} */
const DEPTHS = { group: 15, single: 10 };

/** @param {Variant} variant @returns {Shape} */
export function shapeOf(variant) {
  const { tableau, cellPiles: cells, foundationPiles: foundations, stock: rules } = variant;
  const stock = ["w", "s"].filter((pile) => variant.piles.includes(pile));
  if (variant.family === "clearing") {
    if (variant.play === "pairs") stock.splice(1, 0, TURN_BUTTON);
    const { places, covers, depth } = variant;
    return { tableau, cells, foundations, stock, places, covers, depth, wasteFan: 1 };
  }
  const depth = variant.foundations === "sequences" ? 18 : (DEPTHS[variant.lift] ?? 13);
  const wasteFan = rules?.to === "waste" ? 3 : 1;
  return { tableau, cells, foundations, stock, places: null, covers: {}, depth, wasteFan };
}

/** @param {Position} position @returns {View} */
export function viewOf(position) {
  const { variant, deck, faceDown } = position;
  /** @param {number} id */
  const card = (id) => ({
    id,
    face: deck[id] === UNKNOWN ? null : deck[id],
    isFaceUp: !faceDown.has(id),
  });
  /** @param {number} id */
  const inTableau = (id) =>
    position.isOpen && faceDown.has(id)
      ? { ...card(id), isFaceUp: true, isSeenThrough: true }
      : card(id);
  const piles = Object.fromEntries(
    variant.piles.map((name) => [
      name,
      position.piles[name].map(name[0] === "t" ? inTableau : card),
    ]),
  );
  const beak = hasBeak(variant) && !position.piles[`f${deck[0][1]}`].length ? 0 : undefined;
  return { piles, marks: marksOf(position), badges: badgesOf(position), beak };
}

/** The cards whose faces can be seen. @param {Position} position */
export function cardsInView(position) {
  const { variant, piles } = position;
  const { wasteFan } = shapeOf(variant);
  return variant.piles
    .flatMap((pile) => piles[pile].slice(pile[0] === "t" ? 0 : pile === "w" ? -wasteFan : -1))
    .filter((id) => !isHidden(position, id));
}

/** The letters of a foundation's first and last rank. @param {BuildingPosition} position */
const endRanks = (position) => [baseRank(position), lastRank(position)].map((n) => RANKS[n - 1]);

/** Penguin's `5→4`: where the foundations start and end. @param {Position} position */
export const rankSpan = (position) =>
  isBuilding(position) && hasBeak(position.variant) ? endRanks(position) : null;

/** The cards that each move of a line carries off. @param {readonly Position[]} positions */
export function movedCards(positions) {
  return positions.slice(1).map(({ piles }, n) => {
    const before = positions[n].piles;
    const changed = Object.keys(piles).filter((name) => piles[name] !== before[name]);
    return changed.flatMap((name) => piles[name].filter((id) => !before[name].includes(id)));
  });
}

/** @param {Position} position @param {string} move @param {Arrow["tone"]} tone @returns {Arrow} */
export function arrowOf(position, move, tone) {
  const { variant, piles, deck } = position;
  const { source, target, count } = parseMove(move);
  const card = piles[source].at(-count);
  if (target in piles) return { from: source, card, to: target, tone };
  const reached = Math.min(variant.tableau.length, piles[source].length);
  const to =
    target === "t"
      ? variant.tableau[reached >> 1]
      : isBuilding(position) && homeFor(position, deck[card ?? 0]);
  return { from: source, card, to: to || "w", tone };
}

/** @param {Position} position */
function marksOf(position) {
  const { variant, piles } = position;
  /** @type {Record<string, Mark>} */
  const marks = {};
  if (piles.w) {
    marks.s = { icon: redealsLeft(position) > 0 ? "again" : "spent" };
    marks[TURN_BUTTON] = piles.s.length ? { icon: "turn" } : marks.s;
  }
  if (!isBuilding(position)) return { ...marks, f: { words: "13" } };
  const [first, last] = endRanks(position);
  for (const name of variant.foundationPiles)
    marks[name] = name[1] ? { rank: first, suit: name[1] } : { rank: "K", lastRank: "A" };
  for (const name of variant.cellPiles) marks[name] = { words: say("mark_cell") };
  if (position.variant.empty_column === "last_rank") {
    for (const name of variant.tableau) marks[name] = { rank: last };
  }
  return marks;
}

/** @param {Position} position */
function badgesOf(position) {
  const { variant, piles, redeals } = position;
  /** @type {Record<string, string>} */
  const badges = {};
  if (piles.s?.length) {
    // A stock that deals rows counts them, unless it never had a whole one.
    const row = variant.tableau.length;
    const dealt = isBuilding(position) ? position.variant.columns.reduce((a, b) => a + b) : 0;
    badges.s = String(
      Math.ceil(piles.s.length / (piles.w || variant.size - dealt < row ? 1 : row)),
    );
  }
  if ((variant.stock?.passes ?? 1) > 1) {
    badges[shapeOf(variant).stock.at(-2) ?? "w"] = `${redeals + 1}/${variant.stock?.passes}`;
  }
  if (isBuilding(position) && piles.f?.length) {
    badges.f = `${piles.f.length / KING}/${variant.size / KING}`;
  }
  return badges;
}
