/** Where the piles go: of a few arrangements, the one that gives the largest cards. */

import { CARD_RATIO, INDEX_STRIP } from "./card-art.js";

/**
 * What a table is made of. The board is told nothing more about the game.
 * @typedef {object} Shape
 * @property {string[]} tableau
 * @property {Record<string, {row: number, offset: number}> | null} places null for plain columns
 * @property {Record<string, string[]>} covers the places that overlap each place
 * @property {number} depth the length of column that should fit without squeezing
 * @property {string[]} cells
 * @property {string[]} foundations
 * @property {string[]} stock from the waste to the stock, with any button between them
 * @property {number} wasteFan how many cards of the waste show
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {{slots: Record<string, Point>, width: number, height: number, fansDown?: boolean}} Plan
 * @typedef {{slots: Record<string, Point>, card: {width: number, height: number}, bottom: number, fansDown: boolean}} Arrangement
 */

const WIDEST_CARD = 108;
const LOW_SCREEN = 440;
const SIDEWAYS = 1.2;
// Plans are drawn in card widths.
const ROW = CARD_RATIO + 0.16;
const PARTING = 0.16;
const PEAK_ROWS = { loose: 0.9, tight: 0.62 };
const SIDE_ROWS = 4;

/**
 * @param {Shape} shape
 * @param {{width: number, height: number}} room in pixels
 * @param {boolean} isLeftHanded
 * @returns {Arrangement}
 */
export function arrange(shape, room, isLeftHanded) {
  const gap = room.width < 700 ? 0.06 : 0.14;
  const margin = Math.max(4, Math.min(room.width, room.height) * 0.014);
  const inner = { width: room.width - 2 * margin, height: room.height - 2 * margin };
  /** @param {Plan} plan */
  const fit = (plan) => Math.min(inner.width / plan.width, inner.height / plan.height, WIDEST_CARD);
  const plans = shape.places
    ? Object.values(PEAK_ROWS).flatMap((row) => clearingPlans(shape, 1 + gap, row))
    : buildingPlans(shape, 1 + gap);
  // The first plan is the familiar one, so another must be clearly better. On a phone that
  // is on its side it is the last, which gives the columns all the height.
  const isSideways = room.height < LOW_SCREEN && room.width > room.height * SIDEWAYS;
  if (isSideways && !shape.places) plans.reverse();
  const plan = plans.reduce((best, other) => (fit(other) > fit(best) * 1.1 ? other : best));

  const width = Math.max(8, Math.floor(fit(plan)));
  const left = (room.width - plan.width * width) / 2;
  const spare = shape.places ? (inner.height - plan.height * width) * 0.55 : 0;
  const slots = Object.entries(plan.slots).map(([name, { x, y }]) => {
    const isMirrored = isLeftHanded && !shape.tableau.includes(name);
    const across = isMirrored
      ? plan.width - 1 - x
      : x + (isLeftHanded ? tableauShift(plan, shape) : 0);
    return [
      name,
      { x: Math.round(left + across * width), y: Math.round(margin + spare + y * width) },
    ];
  });
  return {
    slots: Object.fromEntries(slots),
    card: { width, height: Math.round(width * CARD_RATIO) },
    bottom: room.height - margin,
    fansDown: plan.fansDown ?? false,
  };
}

/** The tableau keeps its order in a mirrored plan, and only changes side. @param {Plan} plan @param {Shape} shape */
function tableauShift(plan, shape) {
  const across = shape.tableau.map((name) => plan.slots[name].x);
  return plan.width - 1 - Math.max(...across) - Math.min(...across);
}

/** @param {string[]} names @param {(n: number) => [number, number]} spot */
function lay(names, spot) {
  return Object.fromEntries(names.map((name, n) => [name, { x: spot(n)[0], y: spot(n)[1] }]));
}

/** @param {Shape} shape @param {number} step from one column to the next @returns {Plan[]} */
function buildingPlans({ tableau, cells, foundations, stock, depth, wasteFan }, step) {
  const columnHeight = CARD_RATIO + (depth - 1) * INDEX_STRIP * 0.85;
  /** The width of so many piles side by side. @param {number} count */
  const span = (count) => (count - 1) * step + 1;
  const fanRoom = wasteFan > 1 ? [""] : [];
  const hand = [...cells, ...fanRoom, ...stock];
  const across = Math.max(tableau.length, hand.length, foundations.length);
  /** @param {number} y @param {number} x */
  const columns = (y, x = ((across - tableau.length) * step) / 2) =>
    lay(tableau, (n) => [x + n * step, y]);
  /** The stock is on the right, under a right thumb. @param {number} y @param {number} x */
  const handRow = (y, x = 0) => lay(hand, (n) => [x + (across - hand.length + n) * step, y]);
  /** @param {string[]} names @param {number} x */
  const side = (names, x) =>
    lay(names, (n) => [x + Math.floor(n / SIDE_ROWS) * step, (n % SIDE_ROWS) * ROW]);

  const handY = hand.length + foundations.length > across ? ROW : 0;
  const above = {
    slots: {
      ...lay(foundations, (n) => [n * step, 0]),
      ...handRow(handY),
      ...columns(handY + ROW + PARTING),
    },
    width: span(across),
    height: handY + ROW + PARTING + columnHeight,
  };

  const inset = step + 2 * PARTING;
  const sideHeight = foundations.length * ROW - 0.16;
  const homeAside = {
    slots: { ...side(foundations, 0), ...handRow(0, inset), ...columns(ROW + PARTING, inset) },
    width: inset + span(across),
    height: Math.max(sideHeight, ROW + PARTING + columnHeight),
  };

  // A lone foundation needs no side of its own.
  const lone = foundations.length === 1 && wasteFan === 1 ? foundations : [];
  const columnsX = lone.length ? 0 : inset;
  const sideHand = [...stock].reverse().concat(cells, lone);
  const handX = columnsX + tableau.length * step + 2 * PARTING;
  const sideColumns = Math.ceil(sideHand.length / SIDE_ROWS);
  const allAside = {
    slots: { ...side(foundations, 0), ...columns(0, columnsX), ...side(sideHand, handX) },
    width: sideColumns ? handX + span(sideColumns) : inset + span(tableau.length),
    height: Math.max(sideHeight, Math.min(sideHand.length, SIDE_ROWS) * ROW - 0.16, columnHeight),
    fansDown: true,
  };

  const plans = [above, homeAside];
  // A fanned waste needs the room below it.
  if (!(cells.length && stock.length)) plans.push(allAside);
  for (const plan of plans) delete plan.slots[""];
  return plans;
}

/** @param {Shape} shape @param {number} step @param {number} peakRow @returns {Plan[]} */
function clearingPlans({ tableau, places, foundations, stock, depth }, step, peakRow) {
  const spots = tableau.map((name) => places?.[name] ?? { row: 0, offset: 0 });
  const width = (Math.max(...spots.map((spot) => spot.offset)) * step) / 2 + 1;
  const rows = Math.max(...spots.map((spot) => spot.row));
  const height = rows * peakRow + (depth - 1) * INDEX_STRIP * 1.15 + CARD_RATIO;
  const peaks = lay(tableau, (n) => [(spots[n].offset * step) / 2, spots[n].row * peakRow]);

  const wide = step + 0.14;
  const stockX = width / 2 - ((stock.length - 1) * wide) / 2 - 0.5 + (foundations.length ? 0.5 : 0);
  const below = {
    slots: {
      ...peaks,
      ...lay(foundations, () => [0, height + 0.4]),
      ...lay(stock, (n) => [stockX + n * wide, height + 0.4]),
    },
    width,
    height: height + 0.4 + CARD_RATIO,
  };

  const stockHeight = stock.length * ROW - 0.16;
  const top = Math.max(0, height - stockHeight);
  const beside = {
    slots: {
      ...peaks,
      ...lay(foundations, () => [0, 0]),
      ...lay(stock, (n) => [width + 0.5, top + n * ROW]),
    },
    width: width + 1.5,
    height: Math.max(height, stockHeight),
    fansDown: true,
  };
  return [below, beside];
}
