/** Describes cards, piles and moves in words. A face-down card is never named. */

/** @import { Stop } from "../cards/keyboard.js" */
/** @import { Position } from "../engine/position.js" */
import { cornerLetter } from "../cards/card-art.js";
import { liftRefusal } from "../engine/legality.js";
import { isStockMove, parseMove } from "../engine/moves.js";
import { isHidden } from "../engine/position.js";
import { preferences } from "../site/preferences.js";
import { element, say } from "../site/text.js";
import { shapeOf, TURN_BUTTON } from "./view.js";

/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const PLACEHOLDER = /\[([A2-9TJQK][CDHS]?)\]/;

/** @param {string} face or a rank alone */
function faceName([rank, suit]) {
  const name = say(`rank_${rank}`);
  return suit ? say("card", { rank: name, suit: say(`suit_${suit}`) }) : name;
}

/** @param {Position} position @param {number} at */
export function cardName(position, at) {
  return isHidden(position, at) ? say("hidden_card") : faceName(position.deck[at]);
}

/** A placeholder for a face or rank in a notice. `withCardSigns` shows it as `2♥`. @param {string} face */
export const sign = (face) => `[${face}]`;

/** @param {Position} position @param {number} at */
export const cardSign = (position, at) =>
  isHidden(position, at) ? say("hidden_card") : sign(position.deck[at]);

/** Puts placeholders for the cards in a sentence of the server's, such as `10♥`. @param {string} text */
function withPlaceholders(text) {
  return text.replace(/(10|[A2-9JQK])([♣♦♥♠])/g, (_, rank, suit) =>
    sign(rank.replace("10", "T") + "CDHS"["♣♦♥♠".indexOf(suit)]),
  );
}

/** A text with its cards' full names. @param {string} text */
export const spoken = (text) =>
  withPlaceholders(text).replace(new RegExp(PLACEHOLDER, "g"), (_, face) => faceName(face));

/** Turns a text with placeholders into nodes. A screen reader hears each card's full name. @param {string} text */
export function withCardSigns(text) {
  const parts = withPlaceholders(text)
    .split(PLACEHOLDER)
    .map((part, n) => {
      if (n % 2 === 0) return part;
      const [rank, suit] = part;
      const shown = cornerLetter(rank, preferences.localLetters) + (SUIT_SIGNS[suit] ?? "");
      const node = element("b", shown);
      if (suit) node.className = `suit-${suit}`;
      node.setAttribute("role", "img");
      node.setAttribute("aria-label", faceName(part));
      return node;
    });
  return parts.filter(Boolean);
}

/** @param {Position} position @param {string} pile */
export function pileName({ variant }, pile) {
  if (variant.family === "clearing") {
    if (pile === "f") return say("pile_discards");
    const place = variant.depth === 1 && variant.places[pile];
    if (place) {
      const number = variant.rows[place.row].indexOf(place.offset) + 1;
      return say("pile_place", { row: place.row + 1, number });
    }
  }
  if (pile[0] === "f" && pile[1])
    return say(pile[2] ? "pile_twin" : "pile_suit", {
      suit: say(`suit_${pile[1]}`),
      number: pile[2],
    });
  return say(`pile_${pile[0]}`, { number: pile.slice(1) });
}

/** @param {string} text */
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** Describes a move by pile names, for screen readers. @param {Position} position before the move @param {string} move */
export function moveInWords(position, move) {
  const { source, target, count, isPair } = parseMove(move);
  if (isStockMove(move)) return say(`move_${source}${target}`);
  /** @param {string} pile */
  const lifted = (pile) =>
    cardName(position, position.piles[pile][position.piles[pile].length - count]);
  if (isPair) return sentence(say("move_pair", { card: lifted(source), other: lifted(target) }));
  return sentence(say("move_to", { card: lifted(source), pile: pileName(position, target) }));
}

/**
 * Describes a move by the card that it goes onto, since columns show no numbers.
 * @param {Position} position before the move @param {string} move @param {typeof cardName} [name]
 */
export function moveByCards(position, move, name = cardName) {
  const { source, target, count, isPair } = parseMove(move);
  if (isStockMove(move)) return moveInWords(position, move);
  const card = name(position, position.piles[source][position.piles[source].length - count]);
  const under = target === "f" ? undefined : position.piles[target].at(-1);
  if (under !== undefined)
    return sentence(
      say(isPair ? "move_pair" : "move_onto", { card, other: name(position, under) }),
    );
  const empty = { c: "a_cell", t: "an_empty_column" }[target[0]];
  return sentence(say("move_to", { card, pile: empty ? say(empty) : pileName(position, target) }));
}

/** The cards that can be seen now and could not before. @param {Position} before @param {Position} after */
export function turnedUpInWords(before, after) {
  const turned = [...after.deck.keys()].filter(
    (at) => isHidden(before, at) && !isHidden(after, at),
  );
  return turned.length
    ? say("turned_up", { cards: turned.map((at) => cardName(after, at)).join(", ") })
    : "";
}

/** The cards and empty piles that the keyboard can focus, with their labels. @param {Position} position @returns {Stop[]} */
export function stopsOf(position) {
  const { foundations, stock, cells, tableau, places } = shapeOf(position.variant);
  return [...foundations, ...stock, ...cells, ...tableau].flatMap((pile) => {
    if (pile === TURN_BUTTON) return [{ pile, label: say("move_sw") }];
    const cards = position.piles[pile];
    const name = pileName(position, pile);
    if (!cards.length) return places?.[pile] ? [] : [{ pile, label: `${name}: ${say("empty")}` }];
    const faceUp = cards.filter((at) => !position.faceDown.has(at));
    const listed = pile[0] === "t" && faceUp.length ? faceUp : cards.slice(-1);
    return listed.map((id, n) => {
      const notes = [cardName(position, id)];
      const hidden = cards.length - faceUp.length;
      if (pile === "s") notes.push(say("cards_left", { count: cards.length }));
      else if (n === 0 && hidden && faceUp.length)
        notes.push(say("on_face_down", { count: hidden }));
      if (places?.[pile] && liftRefusal(position, pile, cards.length - cards.indexOf(id))) {
        notes.push(say("is_covered"));
      }
      return { pile, id, label: `${name}: ${notes.join(", ")}` };
    });
  });
}
