/** Decides where the piles go, by choosing the arrangement that gives the largest cards. */

import { CARD_RATIO } from "./card-art.js";
import { fullIndex, INDEX_STRIP } from "./card-index.js";

/**
 * The piles of a variant. This is all that the board knows about the game.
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
 * @typedef {"left" | "right" | "down"} Fan the way in which the waste spreads from its place
 * @typedef {{leftHanded: boolean, pilesBelow: boolean, largePrint: boolean}} LayoutOptions
 *
 * @typedef {object} Plan in card widths
 * @property {Record<string, Point>} slots a negative `y` counts up from the table's foot
 * @property {number} width
 * @property {number} height
 * @property {Fan} fan
 * @property {number} [overlap] from a card of a clearing game down to the one that covers it
 *
 * @typedef {object} Arrangement in pixels
 * @property {Record<string, Point>} slots
 * @property {{width: number, height: number}} card
 * @property {number} index the full height of a card's index, in hundredths of its width
 * @property {number} bottom where the columns end
 * @property {boolean} hasPilesBelow
 * @property {Fan} fan
 * @property {number} overlap
 */

const WIDEST_CARD = 136;
const LOW_SCREEN = 440;
const WIDE_SCREEN = 700;
const SIDEWAYS = 1.2;
// In card widths.
const ROW = CARD_RATIO + 0.16;
const GAP = 0.16;
const OVERLAPS = { rows: [1.05, 0.9, 0.75, 0.62], columns: [0.9, 0.75, 0.6, 0.47] };
const SIDE_ROWS = 4;
/** @type {Record<Fan, Fan>} */
const MIRRORED = { left: "right", right: "left", down: "down" };

/**
 * @param {Shape} shape
 * @param {{width: number, height: number}} room in pixels
 * @param {LayoutOptions} options
 * @returns {Arrangement}
 */
export function arrange(shape, room, { leftHanded, pilesBelow, largePrint }) {
  const margin = Math.max(4, Math.min(room.width, room.height) * 0.014);
  const inner = { width: room.width - 2 * margin, height: room.height - 2 * margin };
  const isLow = pilesBelow && room.height > room.width * 0.9;
  /** @param {Plan} plan */
  const fit = (plan) => Math.min(inner.width / plan.width, inner.height / plan.height, WIDEST_CARD);
  // The first plan is the one preferred, so another must be clearly better.
  const plan = plansFor(shape, room, isLow).reduce((best, other) =>
    fit(other) > fit(best) * 1.1 ? other : best,
  );

  const width = Math.max(8, Math.floor(fit(plan)));
  const left = (room.width - plan.width * width) / 2;
  const spare = shape.places ? (inner.height - plan.height * width) * (isLow ? 0.95 : 0.55) : 0;
  const foot = room.height - margin;
  const slots = Object.entries(plan.slots).map(([name, { x, y }]) => {
    const isMirrored = leftHanded && !shape.tableau.includes(name);
    const across = isMirrored
      ? plan.width - 1 - x
      : x + (leftHanded ? tableauShift(plan, shape) : 0);
    const down = (y < 0 ? foot : margin + spare) + y * width;
    return [name, { x: Math.round(left + across * width), y: Math.round(down) }];
  });
  const below = Math.min(0, ...Object.values(plan.slots).map(({ y }) => y));
  return {
    slots: Object.fromEntries(slots),
    card: { width, height: Math.round(width * CARD_RATIO) },
    index: fullIndex(width, largePrint),
    bottom: below ? foot + (below - GAP) * width : foot,
    hasPilesBelow: below < 0,
    fan: leftHanded ? MIRRORED[plan.fan] : plan.fan,
    overlap: (plan.overlap ?? 0) * width,
  };
}

/** @param {Shape} shape @param {{width: number, height: number}} room @param {boolean} isLow @returns {Plan[]} */
function plansFor(shape, { width, height }, isLow) {
  const isSideways = height < LOW_SCREEN && width > height * SIDEWAYS;
  const isDesktop = !isSideways && width >= WIDE_SCREEN && width > height * 0.9;
  const step = isDesktop ? 1.18 : isSideways || width < WIDE_SCREEN ? 1.06 : 1.12;
  if (shape.places) {
    const overlaps = shape.depth > 1 ? OVERLAPS.columns : OVERLAPS.rows;
    return overlaps.flatMap((overlap) => clearingPlans(shape, step, overlap));
  }
  const { above, below, classic, foundationsAside, allAside } = buildingPlans(
    shape,
    step,
    isDesktop || isSideways,
  );
  if (isLow) return [below];
  if (isDesktop && classic) return [classic];
  const plans = [above, foundationsAside, ...(allAside ? [allAside] : [])];
  // A phone on its side gives the columns all the height.
  return isSideways ? plans.reverse() : plans;
}

/** How far the tableau moves in a left-handed plan. Its columns are not mirrored. @param {Plan} plan @param {Shape} shape */
function tableauShift(plan, shape) {
  const across = shape.tableau.map((name) => plan.slots[name].x);
  return plan.width - 1 - Math.max(...across) - Math.min(...across);
}

/** @param {string[]} names @param {(n: number) => [number, number]} spot */
function lay(names, spot) {
  return Object.fromEntries(names.map((name, n) => [name, { x: spot(n)[0], y: spot(n)[1] }]));
}

/** @param {Shape} shape @param {number} step from one column to the next @param {boolean} isWide */
function buildingPlans({ tableau, cells, foundations, stock, depth, wasteFan }, step, isWide) {
  const columnHeight = CARD_RATIO + (depth - 1) * INDEX_STRIP * 0.85;
  /** The width of so many piles side by side. @param {number} count */
  const span = (count) => (count - 1) * step + 1;
  const fanRoom = wasteFan > 1 ? [""] : [];
  const cellsAndStock = [...cells, ...fanRoom, ...stock];
  const inRow = cellsAndStock.length + foundations.length;
  // A wide screen can spare the width of one more pile, to save the height of a row.
  const across =
    isWide && inRow === tableau.length + 1
      ? inRow
      : Math.max(tableau.length, cellsAndStock.length, foundations.length);
  /** @param {number} y @param {number} x */
  const columns = (y, x = ((across - tableau.length) * step) / 2) =>
    lay(tableau, (n) => [x + n * step, y]);
  /** Lays out the cells and the stock, aligned right so that a right thumb reaches the stock. @param {number} y @param {number} x */
  const stockRow = (y, x = 0) =>
    lay(cellsAndStock, (n) => [x + (across - cellsAndStock.length + n) * step, y]);
  /** @param {string[]} names @param {number} x */
  const side = (names, x) =>
    lay(names, (n) => [x + Math.floor(n / SIDE_ROWS) * step, (n % SIDE_ROWS) * ROW]);

  const isOneRow = inRow <= across;
  const stockY = isOneRow ? 0 : ROW;
  /** @type {Plan} */
  const above = {
    slots: {
      ...lay(foundations, (n) => [n * step, 0]),
      ...stockRow(stockY),
      ...columns(stockY + ROW + GAP),
    },
    width: span(across),
    height: stockY + ROW + GAP + columnHeight,
    fan: "left",
  };

  const below = {
    ...above,
    slots: {
      ...columns(0),
      ...lay(foundations, (n) => [n * step, -ROW - stockY]),
      ...stockRow(-ROW),
    },
  };

  // Cells and foundations that fill the row get a gap between them.
  const apart = inRow === across && cells.length ? GAP : 0;
  /** Stock or cells on the left and foundations on the right, as in desktop patience games. @type {Plan} */
  const classic = {
    ...above,
    slots: {
      ...lay([...stock].reverse().concat(cells), (n) => [n * step, 0]),
      ...lay(foundations, (n) => [(across - foundations.length + n) * step + 2 * apart, 0]),
      ...columns(ROW + GAP, ((across - tableau.length) * step) / 2 + apart),
    },
    width: above.width + 2 * apart,
    // Large cards stay legible with more overlap, so the columns need less height.
    height: above.height - 2 * INDEX_STRIP,
    fan: "right",
  };

  const inset = Math.ceil(foundations.length / SIDE_ROWS) * step + 2 * GAP;
  const sideHeight = Math.min(foundations.length, SIDE_ROWS) * ROW - 0.16;
  const foundationsAside = {
    ...above,
    slots: { ...side(foundations, 0), ...stockRow(0, inset), ...columns(ROW + GAP, inset) },
    width: inset + span(across),
    height: Math.max(sideHeight, ROW + GAP + columnHeight),
  };

  // A single foundation goes with the stock, and needs no column of its own.
  const lone = foundations.length === 1 && wasteFan === 1 ? foundations : [];
  const columnsX = lone.length ? 0 : inset;
  const sidePiles = [...stock].reverse().concat(cells, lone);
  const sideX = columnsX + tableau.length * step + 2 * GAP;
  const sideColumns = Math.ceil(sidePiles.length / SIDE_ROWS);
  /** @type {Plan} */
  const allAside = {
    slots: { ...side(foundations, 0), ...columns(0, columnsX), ...side(sidePiles, sideX) },
    width: sideColumns ? sideX + span(sideColumns) : inset + span(tableau.length),
    height: Math.max(sideHeight, Math.min(sidePiles.length, SIDE_ROWS) * ROW - 0.16, columnHeight),
    fan: "down",
  };

  for (const plan of [above, below, foundationsAside]) delete plan.slots[""];
  return {
    above,
    below,
    foundationsAside,
    classic: isOneRow && cellsAndStock.length > 0 && !lone.length && classic,
    // A fanned waste needs the room below it.
    allAside: !(cells.length && stock.length) && allAside,
  };
}

/** @param {Shape} shape @param {number} step @param {number} overlap @returns {Plan[]} */
function clearingPlans({ tableau, places, foundations, stock, depth }, step, overlap) {
  const spots = tableau.map((name) => places?.[name] ?? { row: 0, offset: 0 });
  const width = (Math.max(...spots.map((spot) => spot.offset)) * step) / 2 + 1;
  const rows = Math.max(...spots.map((spot) => spot.row));
  const height = (rows + depth - 1) * overlap + CARD_RATIO;
  const peaks = lay(tableau, (n) => [(spots[n].offset * step) / 2, spots[n].row * overlap]);

  const wide = step + 0.14;
  const stockX = width / 2 - ((stock.length - 1) * wide) / 2 - 0.5 + (foundations.length ? 0.5 : 0);
  /** @type {Plan} */
  const below = {
    slots: {
      ...peaks,
      ...lay(foundations, () => [0, height + 0.4]),
      ...lay(stock, (n) => [stockX + n * wide, height + 0.4]),
    },
    width,
    height: height + 0.4 + CARD_RATIO,
    fan: "left",
    overlap,
  };

  const stockHeight = stock.length * ROW - 0.16;
  const top = Math.max(0, height - stockHeight);
  /** @type {Plan} */
  const beside = {
    slots: {
      ...peaks,
      ...lay(foundations, () => [0, 0]),
      ...lay(stock, (n) => [width + 0.5, top + n * ROW]),
    },
    width: width + 1.5,
    height: Math.max(height, stockHeight),
    fan: "down",
    overlap,
  };
  return [below, beside];
}
