/** Makes moves of what the player does to the cards, and says why when there is none. */

import { suit } from "../engine/cards.js";
/** @import { Board, Highlight } from "../board/board.js" */
/** @import { Position } from "../engine/position.js" */
import { childOf, isPairing, moveOnto, stockMove, tapMove, targetsOf } from "../engine/choices.js";
import { liftRefusal, refusal } from "../engine/legality.js";
import { parseMove } from "../engine/moves.js";
import { locate } from "../engine/position.js";
import { cardName } from "./speech.js";
import { say } from "./text.js";
import { TURN_BUTTON } from "./view.js";

/**
 * @typedef {object} Dealer
 * @property {() => Position | null} position null while the table takes no input
 * @property {(move: string) => void} play
 * @property {(code: string) => void} refuse
 * @property {(text: string) => void} announce
 */

export class Hand {
  /** A hinted move, which a tap on its card then makes. @type {string | null} */
  suggestion = null;
  /** The first card of a pair, or the card that the keyboard holds. @type {number | null} */
  #selected = null;
  #board;
  #dealer;

  /** @param {Board} board @param {Dealer} dealer */
  constructor(board, dealer) {
    this.#board = board;
    this.#dealer = dealer;
  }

  /** @param {number} id */
  targets(id) {
    const position = this.#dealer.position();
    return position && !this.#stuck(position, id) ? targetsOf(position, id) : null;
  }

  /** Shows where a card can go. @param {number | null} id */
  hold(id) {
    const position = this.#dealer.position();
    const card = id ?? this.#selected;
    if (!position || card === null) return this.#board.highlight(this.#hinted(position));
    this.#board.highlight({
      // Lighting up a pair's partners would play the game for the player.
      targets: isPairing(position) ? [] : targetsOf(position, card),
      selected: this.#board.stackFrom(card),
      related: childOf(position, card),
    });
  }

  letGo() {
    this.suggestion = null;
    this.#select(null);
  }

  /** @param {string} move */
  suggest(move) {
    this.suggestion = move;
    this.#select(null);
  }

  /** Picks a card up, or puts the held one on this pile. Twice on a card is a tap. @param {string} pile @param {number} [id] */
  pick(pile, id) {
    const position = this.#dealer.position();
    if (!position) return;
    const held = this.#selected;
    const isStock = pile === "s" || pile === TURN_BUTTON;
    if (isStock || position.variant.family === "clearing") return this.tap(pile, id);
    if (held !== null && locate(position, held).pile !== pile) {
      this.#select(null);
      this.drop(held, pile);
    } else if (id !== undefined && id !== held && !this.#stuck(position, id)) {
      this.#select(id);
    } else if (id !== undefined) {
      this.#tapCard(position, id);
    }
  }

  /** @param {string} pile @param {number} [id] */
  tap(pile, id) {
    const position = this.#dealer.position();
    if (!position) return;
    const picksStockCard = isPairing(position) && id !== undefined;
    if (pile === TURN_BUTTON || (pile === "s" && !picksStockCard)) {
      this.#try(position, stockMove(position));
    } else if (id !== undefined && pile[0] !== "f") {
      this.#tapCard(position, id);
    }
  }

  /** @param {number} id @param {string} pile */
  drop(id, pile) {
    const position = this.#dealer.position();
    if (!position || pile === locate(position, id).pile || !(pile in position.piles)) return;
    const isBareTable =
      position.variant.family === "clearing" && pile[0] === "t" && !position.piles[pile].length;
    if (!isBareTable) this.#try(position, moveOnto(position, id, pile));
  }

  /** @param {Position} position @param {number} id */
  #tapCard(position, id) {
    const stuck = this.#stuck(position, id);
    const isHinted = this.#hinted(position)
      .selected?.slice(0, isPairing(position) ? 2 : 1)
      .includes(id);
    const move = isHinted ? this.suggestion : !stuck && tapMove(position, id);
    if (move) {
      this.#dealer.play(move);
    } else if (stuck || !isPairing(position)) {
      this.#board.shake(id);
      this.#dealer.refuse(stuck ?? "no_place");
    } else if (this.#selected === null || this.#selected === id) {
      this.#select(this.#selected === id ? null : id);
    } else {
      const pair = moveOnto(position, this.#selected, locate(position, id).pile);
      const isPair = pair.includes("+") && !refusal(position, pair);
      if (isPair) this.#dealer.play(pair);
      else this.#select(id);
    }
  }

  /** @param {number | null} id */
  #select(id) {
    this.#selected = id;
    this.hold(null);
    const position = this.#dealer.position();
    if (position && id !== null)
      this.#dealer.announce(say("holding", { card: cardName(position, id) }));
  }

  /** The cards and the pile of the hinted move. @param {Position | null} position @returns {Highlight} */
  #hinted(position) {
    if (!position || !this.suggestion) return {};
    const { source, target, count, isPair } = parseMove(this.suggestion);
    const { piles, deck } = position;
    if (isPair) return { selected: [source, target].flatMap((pile) => piles[pile].slice(-1)) };
    if (target !== "f" && [source, target].includes("s"))
      return { targets: [isPairing(position) ? TURN_BUTTON : "s"] };
    const selected = piles[source].slice(-count);
    return { selected, targets: [target in piles ? target : `f${suit(deck[selected[0]])}`] };
  }

  /** @param {Position} position @param {number} id */
  #stuck(position, id) {
    const { pile, count } = locate(position, id);
    return count > 1 && pile[0] !== "t" ? "covered" : liftRefusal(position, pile, count);
  }

  /** @param {Position} position @param {string} move */
  #try(position, move) {
    const code = refusal(position, move);
    if (code) this.#dealer.refuse(code);
    else this.#dealer.play(move);
  }
}
