/** Turns taps, drops and keys into moves, and explains why when a move is refused. */

/** @import { Board, Subject } from "../cards/board.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Explanation } from "./explanations.js" */
import {
  childOf,
  isPairing,
  moveOnto,
  placesOf,
  stockMove,
  tapMove,
  targetsOf,
} from "../engine/choices.js";
import { liftRefusal, refusal } from "../engine/legality.js";
import { isStockMove, parseMove } from "../engine/moves.js";
import { locate } from "../engine/position.js";
import { preferences } from "../site/preferences.js";
import { say } from "../site/text.js";
import { findRank, whatItTakes, whyRefused } from "./explanations.js";
import { sound } from "./sound.js";
import { cardName } from "./speech.js";
import { arrowOf, TURN_BUTTON } from "./view.js";

/**
 * @typedef {object} InputHost
 * @property {() => Position | null} position null while the table takes no input
 * @property {(move: string, sent?: number) => void} play told which card, if a tap sent it
 * @property {(explanation: Explanation, near?: Subject) => void} explain
 * @property {(text: string) => void} announce
 */

export class MoveInput {
  /** A hinted move, which a tap on its card then makes. @type {string | null} */
  suggestion = null;
  /** Whether a tap on a card that has several places asks which, as a puzzle's one try must. */
  asksWhere = false;
  /** The first card of a pair, or the card that the keyboard holds. @type {number | null} */
  #selected = null;
  #board;
  #host;

  /** @param {Board} board @param {InputHost} host */
  constructor(board, host) {
    this.#board = board;
    this.#host = host;
  }

  /** In two-tap mode a long press counts as a tap, since a tap only selects. */
  get takesSlowTaps() {
    return preferences.twoTaps;
  }

  /** @param {number} id */
  targets(id) {
    const position = this.#host.position();
    return position && !this.#liftRefusal(position, id) ? targetsOf(position, id) : null;
  }

  /** Shows where a card can go. @param {number | null} id */
  hold(id) {
    const position = this.#host.position();
    const card = id ?? this.#selected;
    const isHolding = position && card !== null;
    const child = isHolding ? childOf(position, card) : undefined;
    this.#board.highlight({
      // Lighting up a pair's partners would play the game for the player.
      target: isHolding && !isPairing(position) ? targetsOf(position, card) : [],
      selected: isHolding ? this.#board.stackFrom(card) : [],
      related: child === undefined ? [] : [child],
      ...(!isHolding && this.#hinted(position)),
    });
  }

  letGo() {
    this.suggestion = null;
    this.#board.arrows.show([]);
    this.#select(null);
  }

  /** Draws the move as an arrow. @param {Position} position @param {string} move */
  suggest(position, move) {
    this.suggestion = move;
    const arrow = arrowOf(position, move, "hint");
    this.#board.arrows.show([arrow]);
    this.#select(null);
    return this.#board.middleOf(arrow.card ?? arrow.from);
  }

  /** Lights up the cards of a rank. @param {string} letter */
  find(letter, { isSilent = false } = {}) {
    const position = this.#host.position();
    if (!position) return;
    const found = findRank(position, letter);
    if (isSilent) this.#board.highlight({ lit: found.lit ?? [] });
    else this.#explain(found);
  }

  /** On a long press on a foundation, highlights the cards that it needs. @param {string} pile */
  longPress(pile) {
    const position = this.#host.position();
    const takes = position && pile[0] === "f" && whatItTakes(position, pile);
    if (takes) this.#board.highlight({ lit: takes.lit ?? [], meant: takes.meant ?? [] });
  }

  /** A tap by finger or mouse. @param {string} pile @param {number} [id] */
  touch(pile, id) {
    const position = this.#host.position();
    if (!position) return;
    const isStock = pile === "s" || pile === TURN_BUTTON;
    if (!preferences.twoTaps || isStock || isPairing(position)) return this.tap(pile, id);
    const held = this.#selected;
    // In clearing games the only target is the waste, so a tap on another card selects that card.
    const isPlace = position.variant.family === "building" || pile === "w";
    if (held !== null && isPlace && locate(position, held).pile !== pile) {
      this.#select(null);
      this.drop(held, pile);
    } else if (id === undefined || id === held) {
      this.#select(null);
      if (held === null) this.tap(pile);
    } else if (!this.targets(id)?.length) {
      this.#select(null);
      this.tap(pile, id);
    } else {
      this.#select(id);
    }
  }

  /** Picks a card up, or puts the held one on this pile. Twice on a card is a tap. @param {string} pile @param {number} [id] */
  pick(pile, id) {
    const position = this.#host.position();
    if (!position) return;
    const held = this.#selected;
    const isStock = pile === "s" || pile === TURN_BUTTON;
    if (isStock || position.variant.family === "clearing") return this.tap(pile, id);
    if (held !== null && locate(position, held).pile !== pile) {
      this.#select(null);
      this.drop(held, pile);
    } else if (id !== undefined && id !== held && !this.#liftRefusal(position, id)) {
      this.#select(id);
    } else if (id !== undefined) {
      this.#tapCard(position, id);
    } else {
      this.tap(pile);
    }
  }

  /** @param {string} pile @param {number} [id] */
  tap(pile, id) {
    const position = this.#host.position();
    if (!position) return;
    const picksStockCard = isPairing(position) && id !== undefined;
    if (pile === TURN_BUTTON || (pile === "s" && !picksStockCard)) {
      this.#try(position, stockMove(position));
    } else if (this.asksWhere && this.#selected !== null && !isPairing(position)) {
      this.#place(this.#selected, pile, id);
    } else if (id !== undefined && pile[0] !== "f") {
      this.#tapCard(position, id);
    } else {
      const takes = whatItTakes(position, pile);
      if (takes) this.#explain(takes, pile);
    }
  }

  /** @param {number} id @param {string} pile */
  drop(id, pile) {
    const position = this.#host.position();
    if (!position || pile === locate(position, id).pile || !(pile in position.piles)) return;
    const isBareTable =
      position.variant.family === "clearing" && pile[0] === "t" && !position.piles[pile].length;
    if (!isBareTable) this.#try(position, moveOnto(position, id, pile), id, pile);
  }

  /** @param {Position} position @param {number} id */
  #tapCard(position, id) {
    const stuck = this.#liftRefusal(position, id);
    const isHinted = this.#hinted(position)
      .selected?.slice(0, isPairing(position) ? 2 : 1)
      .includes(id);
    const move = isHinted ? this.suggestion : !stuck && tapMove(position, id);
    if (move && this.asksWhere && placesOf(position, id) > 1) {
      this.#select(id);
      this.#host.explain({ text: say("choose_place") }, id);
    } else if (move) {
      this.#host.play(move, id);
    } else if (stuck || !isPairing(position)) {
      this.#board.shake(id);
      this.#refuse(whyRefused(position, stuck ?? "no_place", id), id);
    } else if (this.#selected === null || this.#selected === id) {
      this.#select(this.#selected === id ? null : id);
    } else {
      const [first, { pile }] = [this.#selected, locate(position, id)];
      const pair = moveOnto(position, first, pile);
      if (pair.includes("+") && !refusal(position, pair)) return this.#host.play(pair);
      // The player may have meant to select another card, so select it and play no refusal sound.
      this.#explain({ text: whyRefused(position, "not_thirteen", first, pile).text }, id);
      this.#select(id);
    }
  }

  /** Puts the card on the tapped pile. A tap elsewhere only lets go of it. @param {number} held @param {string} pile @param {number} [id] */
  #place(held, pile, id) {
    const isTarget = this.targets(held)?.includes(pile);
    this.#select(null);
    if (isTarget || id === undefined) this.drop(held, pile);
  }

  /** @param {number | null} id */
  #select(id) {
    this.#selected = id;
    this.hold(null);
    const position = this.#host.position();
    if (position && id !== null)
      this.#host.announce(say("holding", { card: cardName(position, id) }));
  }

  /** The cards and the pile of the hinted move. @param {Position | null} position @returns {{selected?: number[], target?: string[]}} */
  #hinted(position) {
    if (!position || !this.suggestion) return {};
    const { source, target, count, isPair } = parseMove(this.suggestion);
    const { piles } = position;
    if (isPair) return { selected: [source, target].flatMap((pile) => piles[pile].slice(-1)) };
    if (isStockMove(this.suggestion)) return { target: [isPairing(position) ? TURN_BUTTON : "s"] };
    const selected = piles[source].slice(-count);
    return { selected, target: [arrowOf(position, this.suggestion, "hint").to] };
  }

  /** @param {Position} position @param {number} id */
  #liftRefusal(position, id) {
    const { pile, count } = locate(position, id);
    return count > 1 && pile[0] !== "t" ? "covered" : liftRefusal(position, pile, count);
  }

  /** @param {Position} position @param {string} move @param {number} [id] the card, unless it is the stock's move @param {string} [pile] */
  #try(position, move, id, pile) {
    const code = refusal(position, move);
    if (code) this.#refuse(whyRefused(position, code, id, pile), pile ?? "s");
    else this.#host.play(move);
  }

  /** @param {Explanation} why @param {Subject} near */
  #refuse(why, near) {
    this.#explain(why, near);
    sound("refusal");
  }

  /** Shows an explanation. It replaces any hint, so the hint's arrow is removed too. @param {Explanation} explanation @param {Subject} [near] */
  #explain(explanation, near) {
    if (this.suggestion) this.letGo();
    this.#host.explain(explanation, near);
  }
}
