/** Reads a rule file, and derives its pile names. */

/**
 * @typedef {object} Stock
 * @property {"waste" | "columns"} to
 * @property {number} draw
 * @property {number | null} passes
 * @property {boolean} top_face_up
 * @property {boolean} starts_waste
 * @property {boolean} [fill_columns_first]
 *
 * @typedef {{name: string, digest?: string, suits: string, copies: number, wrap: boolean, stock: Stock | null}} Common
 *
 * @typedef {object} BuildingFields
 * @property {"building"} family
 * @property {number[]} columns
 * @property {number | null} face_up
 * @property {"suit" | "alternate" | "any"} build
 * @property {"group" | "sequence" | "suit_sequence" | "sequence_by_space" | "sequence_by_cells" | "single"} lift
 * @property {"last_rank" | "any"} empty_column
 * @property {number} cells
 * @property {"ace" | "beak" | "sequences"} foundations
 * @property {boolean} take_back
 * @property {number[] | null} [face_down]
 * @property {number} [filled_cells]
 *
 * @typedef {object} ClearingFields
 * @property {"clearing"} family
 * @property {number[][]} rows
 * @property {number} depth
 * @property {boolean} covered_face_down
 * @property {"pairs" | "neighbours"} play
 *
 * @typedef {Common & (BuildingFields | ClearingFields)} RuleFile
 * @typedef {{row: number, offset: number}} Place
 * @typedef {{size: number, piles: string[], tableau: string[], cellPiles: string[], foundationPiles: string[]}} Names
 * @typedef {Common & BuildingFields & Names} Building
 * @typedef {Common & ClearingFields & Names & {places: Record<string, Place>, covers: Record<string, string[]>}} Clearing
 * @typedef {Building | Clearing} Variant
 */

/** @param {Variant} variant */
export const hasBeak = (variant) => variant.family === "building" && variant.foundations === "beak";

/** A suit's foundations, in the order in which they take cards. @param {Variant} variant @param {string} suit */
export const homesOf = (variant, suit) =>
  variant.foundationPiles.filter((name) => name[1] === suit);

/** @param {RuleFile} rules @returns {Variant} */
export function readVariant(rules) {
  if (rules.family === "building") {
    const homes = Array.from({ length: rules.copies }, (_, n) =>
      [...rules.suits].map((suit) => `f${suit}${n ? n + 1 : ""}`),
    );
    const foundations = rules.foundations === "sequences" ? ["f"] : homes.flat();
    return { ...rules, ...names(rules, rules.columns.length, rules.cells, foundations) };
  }
  const spots = rules.rows.flatMap((offsets, row) => offsets.map((offset) => ({ row, offset })));
  const named = names(rules, spots.length, 0, rules.play === "pairs" ? ["f"] : []);
  const places = Object.fromEntries(named.tableau.map((name, n) => [name, spots[n]]));
  /** @param {Place} place */
  const overlapping = ({ row, offset }) =>
    named.tableau.filter(
      (name) => places[name].row === row + 1 && Math.abs(places[name].offset - offset) <= 1,
    );
  const covers = Object.fromEntries(named.tableau.map((name) => [name, overlapping(places[name])]));
  return { ...rules, ...named, places, covers };
}

/**
 * @param {RuleFile} rules
 * @param {number} columns
 * @param {number} cells
 * @param {string[]} foundationPiles
 * @returns {Names}
 */
function names(rules, columns, cells, foundationPiles) {
  const tableau = Array.from({ length: columns }, (_, n) => `t${n + 1}`);
  const cellPiles = Array.from({ length: cells }, (_, n) => `c${n + 1}`);
  const stockPiles = rules.stock ? { waste: ["s", "w"], columns: ["s"] }[rules.stock.to] : [];
  const piles = [...tableau, ...cellPiles, ...stockPiles, ...foundationPiles];
  const size = 13 * rules.suits.length * rules.copies;
  return { size, piles, tableau, cellPiles, foundationPiles };
}
