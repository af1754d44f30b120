/** The table of a puzzle: it takes one move from the player, and plays out what follows. */

/** @import { Position } from "../engine/position.js" */
/** @import { GameBackend } from "../table/table.js" */
import { motion } from "../cards/motion.js";
import { History } from "../engine/history.js";
import { locate } from "../engine/position.js";
import { readVariant } from "../engine/variant.js";
import { find, pageData, sleep } from "../site/text.js";
import { Caption } from "../table/caption.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";
import { cardsInView, movedCards } from "../table/view.js";
import { StockStrip } from "./stock-strip.js";

/**
 * @typedef {object} Question a position, as the server sends it
 * @property {string} deck
 * @property {Record<string, number[]>} piles
 * @property {number[]} face_down
 * @property {number} redeals
 */

// How long each move of a line stays still, once its cards have landed.
const LOOK_MS = 650;

/** A key held on "Next" would go on to spend the next puzzle's try. @param {KeyboardEvent} event */
function ignoreHeldKey(event) {
  if (!event.repeat || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
}

export class PuzzleTable {
  caption = new Caption();
  /** Plays the last line again. @type {(() => void) | null} */
  #replay = null;
  /** Counts what has been put on the table, so that a line stops when another takes its place. */
  #scene = 0;
  #table = new Table(find("#table"), readVariant(pageData("rule-file")));
  #strip = new StockStrip(find("#stock-strip"), this.#table.element);

  /** @param {Record<string, () => void>} [actions] of the page's own buttons */
  constructor(actions = {}) {
    const table = this.#table;
    table.input.asksWhere = true;
    connectControls(table, { replay: () => this.#replay?.(), hint() {}, ...actions });
    table.element.addEventListener("changed", () => this.#strip.show(table.game?.position));
    addEventListener("keydown", ignoreHeldKey, { capture: true });
    document.documentElement.classList.add("at-table");
    this.clear();
  }

  /** @param {Question} question @returns {Position} */
  positionOf({ deck, piles, face_down, redeals }) {
    const { variant } = this.#table;
    const faceDown = new Set(face_down);
    return { variant, deck: deck.split(" "), piles, faceDown, redeals, isOpen: true };
  }

  /** Shows the position, and takes one move in it. @param {Position} position @param {(move: string) => void} onMove */
  ask(position, onMove) {
    const backend = this.show(position);
    backend.isLocked = false;
    backend.step = (move) => {
      backend.isLocked = true;
      // The table has yet to draw the move.
      queueMicrotask(() => onMove(move));
    };
    if (!document.querySelector("dialog[open]")) this.#table.keyboard.focus();
  }

  /** Shows the position, perhaps after a move, and takes no input. @param {Position} position @param {string} [move] */
  show(position, move) {
    /** @type {GameBackend} */
    const backend = { isManual: true, isLocked: true, decided() {}, hint: async () => null };
    this.#scene += 1;
    this.offerReplay(null);
    this.#strip.reset();
    this.#table.element.classList.remove("cleared");
    this.#table.open(History.from(position, move ? [move] : []), backend);
    return backend;
  }

  /** Takes the cards away. */
  clear() {
    this.#scene += 1;
    this.lock();
    this.offerReplay(null);
    this.#table.element.classList.add("cleared");
  }

  lock() {
    const { backend, input } = this.#table;
    if (backend) Object.assign(backend, { isLocked: true, step: undefined });
    input.letGo();
  }

  /** Draws a move as an arrow. @param {Position} position @param {string} move */
  point(position, move) {
    this.#table.input.suggest(position, move);
  }

  /** @param {number[]} cards */
  light(cards) {
    const position = this.#table.game?.position;
    if (!position) return;
    // A card that is buried outside the tableau shows only in the strip.
    const inView = cardsInView(position);
    this.#table.light(
      cards.filter((card) => inView.includes(card) || locate(position, card).pile[0] === "t"),
    );
    this.#strip.light(cards);
  }

  /** @param {(() => void) | null} replay */
  offerReplay(replay) {
    this.#replay = replay;
    find("[data-action=replay]").setAttribute("aria-disabled", String(!replay));
  }

  /** Waits. Resolves to false if something else has come on the table meanwhile. @param {number} ms */
  async stay(ms) {
    const scene = this.#scene;
    await sleep(ms);
    return scene === this.#scene;
  }

  /**
   * Plays moves one at a time. Resolves to false if something else came on the table first.
   * @param {string[]} line @param {number[]} [lit] cards to keep lit, in place of those that moved
   */
  async playOut(line, lit) {
    this.lock();
    const table = this.#table;
    for (const move of line) {
      if (!(await this.stay(LOOK_MS + motion.flightMs))) return false;
      table.act((game) => game.play(move));
      this.light(lit ?? movedCards(table.game?.history.positions.slice(-2) ?? [])[0]);
    }
    return line.length ? this.stay(LOOK_MS) : true;
  }
}
