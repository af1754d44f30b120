/** The table and the caption, as the steps of a lesson or a course use them. */

/** @import { Subject } from "../cards/board.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { CaptionContent } from "../table/caption.js" */
/** @import { GameBackend, Table } from "../table/table.js" */
import { History } from "../engine/history.js";
import { find, say } from "../site/text.js";
import { Caption } from "../table/caption.js";
import { cardSign, moveByCards, sign } from "../table/speech.js";
import { cardsInView } from "../table/view.js";
import { followInput } from "./gestures.js";

/** @typedef {{deck: string, piles: Record<string, number[]>, face_down: number[]}} Layout */

export class Classroom {
  /** Called after each input, so that a step can suit its words to it. */
  onInput = () => {};
  /** Aborted when another position is opened. */
  #opened = new AbortController();
  #caption = new Caption();
  #shown = "";
  /** @type {Subject[]} */
  #lit = [];

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    followInput(find("#board"), () => {
      this.onInput();
      this.#light();
    });
  }

  /** @param {Layout} layout @returns {Position} */
  positionOf({ deck, piles, face_down: faceDown }) {
    const { variant } = this.table;
    return { variant, deck: deck.split(" "), piles, faceDown: new Set(faceDown), redeals: 0 };
  }

  /** @param {Position} position @param {GameBackend} backend */
  open(position, backend) {
    this.#opened.abort();
    this.#opened = new AbortController();
    this.onInput = () => {};
    this.#shown = "";
    this.table.notices.dismiss();
    this.table.open(History.from(position), backend);
  }

  /** Waits. Resolves to false if another position was opened meanwhile. @param {number} ms */
  async wait(ms) {
    const { signal } = this.#opened;
    await new Promise((done) => setTimeout(done, ms));
    return !signal.aborted;
  }

  /** Writes the caption, and lights up the cards that it names. @param {CaptionContent} content @param {string[]} [piles] to light up too */
  tell(content, piles = []) {
    const position = this.table.game?.position;
    this.#lit = [...(position ? namedCards(position, content.text) : []), ...piles];
    this.#light();
    // The same words again would be spoken again.
    if (this.#shown === JSON.stringify(content)) return;
    const isFirst = !this.#shown;
    this.#shown = JSON.stringify(content);
    this.#caption.show(content);
    if (isFirst && !content.buttons) this.table.keyboard.focus();
  }

  /** The table puts out its lights at every touch and move, or lights its own. */
  #light() {
    if (!document.querySelector("#board .lit")) this.table.light(this.#lit);
  }

  /** Draws the move as an arrow, and names it. @param {string} move @param {string} [preface] */
  showMove(move, preface = "") {
    const { game, input, notices } = this.table;
    if (!game) return;
    const hint = say("hint", { move: moveByCards(game.position, move, cardSign) });
    notices.remarkNear(`${preface} ${hint}`.trim(), input.suggest(game.position, move));
  }
}

/** The cards in view that a text names, but for their twins that have left the game. @param {Position} position @param {string} text */
function namedCards(position, text) {
  const { deck, piles } = position;
  return cardsInView(position).filter(
    (id) => text.includes(sign(deck[id])) && !piles.f?.includes(id),
  );
}
