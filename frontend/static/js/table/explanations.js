/** Builds explanations that name and highlight cards: why a move is refused, what a pile takes, where a rank is. */

/** @import { Subject } from "../cards/board.js" */
/** @import { BuildingPosition } from "../engine/building.js" */
/** @import { Position } from "../engine/position.js" */
import { baseRank, firstBreak, follows, height, lastRank, mostLifted } from "../engine/building.js";
import { KING, RANKS, rank, suit } from "../engine/cards.js";
import { moveOnto } from "../engine/choices.js";
import { isBuilding, refusal } from "../engine/legality.js";
import { isHidden, locate } from "../engine/position.js";
import { say } from "../site/text.js";
import { sign } from "./speech.js";
import { cardsInView } from "./view.js";

/**
 * @typedef {object} Explanation
 * @property {string} text
 * @property {Subject[]} [meant] to be outlined
 * @property {number[]} [lit] to be lit up
 */

/** The cards in view that are these faces, or of these ranks or suits. @param {Position} position @param {...string} wanted */
const inView = (position, ...wanted) =>
  cardsInView(position).filter((id) => wanted.some((part) => position.deck[id].includes(part)));

/** @param {Position} position @param {number[]} ids */
const offFoundations = (position, ids) => ids.filter((id) => locate(position, id).pile[0] !== "f");

/** @param {BuildingPosition} position */
const lastLetter = (position) => RANKS[lastRank(position) - 1];

/** The card that a foundation takes next, or undefined if it is full. @param {BuildingPosition} position @param {string} pile */
function nextHome(position, pile) {
  const { length } = position.piles[pile];
  return length < KING ? RANKS[(baseRank(position) - 1 + length) % KING] + pile[1] : undefined;
}

/** @param {Position} position @param {string} letter of a rank @returns {Explanation} */
export function findRank(position, letter) {
  const lit = inView(position, letter);
  const cards = [...new Set(lit.map((id) => sign(position.deck[id])))].join(" ");
  return {
    text: lit.length ? say("found", { cards }) : say("none_found", { rank: sign(letter) }),
    lit,
  };
}

/** Explains what a foundation, an empty cell or an empty column takes. @param {Position} position @param {string} pile @returns {Explanation | null} */
export function whatItTakes(position, pile) {
  if (!isBuilding(position)) return pile === "f" ? { text: say("takes_pairs") } : null;
  if (pile === "f") return { text: say("whole_sequences") };
  if (pile[0] === "f") {
    const next = nextHome(position, pile);
    if (!next) return null;
    const lit = offFoundations(position, inView(position, pile[1]));
    return { text: say("takes_next", { card: sign(next) }), meant: inView(position, next), lit };
  }
  if (!"ct".includes(pile[0]) || position.piles[pile].length) return null;
  if (pile[0] === "c") return { text: say("takes_one") };
  if (position.variant.empty_column === "any") return { text: say("takes_any") };
  const letter = lastLetter(position);
  return { text: say("takes_rank", { rank: sign(letter) }), lit: inView(position, letter) };
}

/**
 * @param {Position} position
 * @param {string} code the engine's, or `no_place` for a tapped card that can be lifted
 * @param {number} [id] the card that was moved
 * @param {string} [target] where it was put
 * @returns {Explanation}
 */
export function whyRefused(position, code, id, target) {
  if (id === undefined) {
    const gaps = position.variant.tableau.filter((pile) => !position.piles[pile].length);
    return { text: say(code), meant: code === "fill_columns" ? gaps : ["s"] };
  }
  const explain = isBuilding(position) ? inBuilding : inClearing;
  const named = isHidden(position, id)
    ? null
    : explain(/** @type {BuildingPosition} */ (position), code, id, target);
  const { text, meant = [] } = named ?? { text: say(isHidden(position, id) ? "face_down" : code) };
  return { text, meant: meant.length ? meant : [id] };
}

/** Names the moved card and another, and outlines the other. @param {Position} position @param {string} key @param {number} id @param {number} [other] */
function aboutBoth(position, key, id, other) {
  if (other === undefined || isHidden(position, other)) return null;
  const [card, second] = [id, other].map((at) => sign(position.deck[at]));
  return { text: say(key, { card, other: second }), meant: [other] };
}

/** @param {BuildingPosition} position @param {string} code @param {number} id @param {string} [target] @returns {Explanation | null} */
function inBuilding(position, code, id, target) {
  const { piles, deck, variant } = position;
  const { pile, count } = locate(position, id);
  const stack = piles[pile].slice(-count);
  const card = sign(deck[id]);
  switch (code) {
    case "covered":
    case "one_card":
      return aboutBoth(position, "is_under", id, stack.at(-1));
    case "not_a_sequence":
    case "not_a_suit_sequence": {
      const at = firstBreak(position, stack);
      const [parent, other] = [at - 1, at].map((n) => sign(deck[stack[n]]));
      return { text: say("breaks_sequence", { card, parent, other }), meant: [stack[at]] };
    }
    case "cell_taken":
      return aboutBoth(position, "cell_holds", id, piles[target ?? ""].at(-1));
    case "no_take_back":
      return { text: say("stays_home", { card }) };
    case "too_few_cells":
    case "no_room": {
      const most = mostLifted(position, target ?? "");
      return { text: say("too_many", { card, count, most }), meant: stack };
    }
    case "foundation_order": {
      // Of its suit's foundations, the one that will take it first.
      const [home] = variant.foundationPiles
        .filter((name) => name[1] === suit(deck[id]))
        .filter((name) => piles[name].length < height(position, deck[id]));
      const next = (home && nextHome(position, home)) ?? deck[id];
      return { text: say("must_wait", { card, other: sign(next) }), meant: inView(position, next) };
    }
    case "needs_king":
    case "needs_last_rank": {
      const text = say("only_rank", { card, rank: sign(lastLetter(position)) });
      return { text, meant: inView(position, lastLetter(position)) };
    }
    case "no_place": {
      const codes = variant.tableau.map((to) => refusal(position, moveOnto(position, id, to)));
      const cramped = variant.tableau.find((_, n) => /no_room|few_cells/.test(`${codes[n]}`));
      if (cramped) return inBuilding(position, "no_room", id, cramped);
      return codes.includes(null) ? { text: say("no_better", { card }) } : goesOn(position, id);
    }
    default:
      return code.startsWith("build_") ? goesOn(position, id) : null;
  }
}

/** @param {BuildingPosition} position @param {number} id @returns {Explanation} */
function goesOn(position, id) {
  const { variant, deck } = position;
  const card = sign(deck[id]);
  const above = RANKS[rank(deck[id]) % KING];
  const parents = [...new Set(variant.suits)]
    .map((letter) => above + letter)
    .filter((parent) => follows(variant, deck[id], parent));
  if (!parents.length) return { text: say("only_empty", { card }) };
  const [one, other] = parents.map(sign);
  const named = parents.length > 2 ? sign(above) : other ? say("either", { one, other }) : one;
  const startsColumn = height(position, deck[id]) === KING - 1;
  return {
    text: say(startsColumn ? "only_on_or_empty" : "only_on", { card, other: named }),
    meant: inView(position, ...parents),
  };
}

/** @param {Position} position @param {string} code @param {number} id @param {string} [target] @returns {Explanation | null} */
function inClearing(position, code, id, target) {
  const { piles, deck, variant } = position;
  const { pile, count } = locate(position, id);
  /** @param {string} name */
  const coverOf = (name) =>
    (variant.family === "clearing" && variant.covers[name]?.flatMap((over) => piles[over])) || [];
  const top = piles[target ?? ""]?.at(-1);
  switch (code) {
    case "covered": {
      const [cover] = count > 1 ? piles[pile].slice(-1) : coverOf(pile);
      if (cover !== undefined) return aboutBoth(position, "is_under", id, cover);
      // The moved card is free, so the covered card is the one that it was dropped on.
      if (top === undefined || isHidden(position, top)) return null;
      return aboutBoth(position, "is_under", top, coverOf(target ?? "")[0]);
    }
    case "no_place":
    case "not_a_neighbour":
      return pile === "w" ? null : aboutBoth(position, "not_next_to", id, piles.w.at(-1));
    case "not_a_king":
    case "not_thirteen": {
      const [card, partner] = [deck[id], RANKS[KING - rank(deck[id]) - 1]];
      if (!partner) return { text: say("leaves_alone", { card: sign(card) }) };
      // Outlining its partners would play the game for the player.
      const meant = code === "not_thirteen" && top !== undefined ? [id, top] : [id];
      return { text: say("pairs_with", { card: sign(card), rank: sign(partner) }), meant };
    }
    default:
      return null;
  }
}
