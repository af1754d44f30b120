/** Adds automatic moves to a history, and undo and redo that step by the player's own moves. */

/** @import { Face, History } from "../engine/history.js" */
import { finishingMoves } from "../engine/finish.js";
import { isWon, refusal } from "../engine/legality.js";
import { preferences } from "../site/preferences.js";

export class Game {
  /** The moves that end the game, once it is decided. @type {string[] | null} */
  finish = null;
  /** @type {string[][]} */
  #undone = [];
  #onStep;
  #isManual;

  /**
   * @param {History} history @param {(step: string) => void} onStep told each move, `undo` and `restart`
   * @param {boolean} [isManual] no card moves by itself, not even when the game is decided
   */
  constructor(history, onStep, isManual = false) {
    this.#isManual = isManual;
    this.history = history;
    this.#onStep = onStep;
    this.adopt(history);
  }

  get position() {
    return this.history.position;
  }

  get canUndo() {
    return !this.finish && this.#lastChoice() >= 0;
  }

  get canRedo() {
    return !this.finish && this.#undone.length > 0;
  }

  /** Goes on from another history of the same deal. @param {History} history */
  adopt(history) {
    if (history.line.join() !== this.history.line.join()) this.#undone = [];
    this.history = history;
    this.#lookForFinish();
  }

  /** @param {Face[]} shown */
  learn(shown) {
    this.adopt(this.history.learn(shown));
    if (!this.#undone.length) this.playSafeMoves();
  }

  /** @param {string} move a legal one */
  play(move) {
    this.#undone = [];
    this.#push(move);
    this.playSafeMoves();
  }

  playSafeMoves() {
    while (this.#isAutomatic && !this.finish) {
      const move = this.history.automaticMove();
      if (!move) return;
      this.#push(move);
    }
  }

  undo() {
    if (!this.canUndo) return;
    const moves = this.history.rewind(this.#lastChoice());
    this.#undone.push(moves);
    for (const _ of moves) this.#onStep("undo");
  }

  /** @param {number} length of the line that may stay */
  undoTo(length) {
    while (this.canUndo && this.history.line.length > length) this.undo();
  }

  redo() {
    if (!this.canRedo) return;
    for (const move of this.#undone.pop() ?? []) {
      if (!this.finish && !refusal(this.position, move)) this.#push(move);
    }
    if (!this.#undone.length) this.playSafeMoves();
  }

  /** Returns to the deal. Redo can still replay every move that was made. */
  restart() {
    if (!this.canUndo) return;
    while (this.canUndo) this.#undone.push(this.history.rewind(this.#lastChoice()));
    this.#onStep("restart");
    for (const move of this.history.line) this.#onStep(move);
  }

  get #isAutomatic() {
    return preferences.autoplay && !this.#isManual;
  }

  #lookForFinish() {
    if (this.#isManual) this.finish = isWon(this.position) ? [] : null;
    else this.finish = finishingMoves(this.position);
  }

  #lastChoice() {
    return this.#isAutomatic ? this.history.lastChoice() : this.history.line.length - 1;
  }

  /** @param {string} move */
  #push(move) {
    this.history.push(move);
    this.#onStep(move);
    this.#lookForFinish();
  }
}
