/** One step of a first lesson: asks for a move or two, and lets only those be made. */

/** @import { History } from "../engine/history.js" */
/** @import { Classroom, Layout } from "./classroom.js" */
/** @import { Place } from "./lesson-page.js" */
import { isPairing } from "../engine/choices.js";
import { finishingMoves } from "../engine/finish.js";
import { refusal } from "../engine/legality.js";
import { parseMove } from "../engine/moves.js";
import { say } from "../site/text.js";
import { cardSign } from "../table/speech.js";
import { TURN_BUTTON } from "../table/view.js";
import { gestureInWords } from "./gestures.js";
import { winningMove } from "./search.js";

/** @typedef {{text: string, gesture: string, answers: string[], lit: string[]}} Task with no answers, it is to win */
/** @typedef {{title: string, layout: Layout, tasks: Task[], done: string}} Step */

// A learner is shown the move after so many other moves, or after so long.
const MISSES = 2;
const STUCK_MS = 20_000;

export class RuleStep {
  isLocked = false;
  #hasUndone = false;
  #misses = 0;
  #length = -1;
  #room;
  #step;
  #place;

  /** @param {Classroom} room @param {Step} step @param {Place} place */
  constructor(room, step, place) {
    this.#room = room;
    this.#step = step;
    this.#place = place;
    const position = room.positionOf(step.layout);
    this.isManual = !this.#isToWin || finishingMoves(position) !== null;
    room.open(position, this);
    room.onInput = () => this.isLocked || this.#ask();
  }

  get #isToWin() {
    return !this.#step.tasks[0].answers.length;
  }

  get #task() {
    return this.#step.tasks[this.#isToWin ? 0 : this.#length];
  }

  /** The task's answers that are legal now. */
  get #answers() {
    const { game } = this.#room.table;
    return this.#task.answers.filter(
      (move) => game && move !== "undo" && !refusal(game.position, move),
    );
  }

  /** @param {string} move */
  vet(move) {
    if (this.#isToWin || this.#task.answers.includes(move)) return true;
    const [answer] = this.#answers;
    if (answer && ++this.#misses >= MISSES) this.#room.showMove(answer, say("not_this_step"));
    else this.#room.table.notices.remark(say("not_this_step"));
    return false;
  }

  /** @param {string} step */
  step(step) {
    this.#hasUndone ||= step === "undo" && this.#task?.answers.includes(step);
  }

  changed() {
    const { game } = this.#room.table;
    if (!game || this.isLocked || game.history.line.length === this.#length) return;
    this.#length = game.history.line.length;
    this.#misses = 0;
    if (this.#hasUndone || !this.#task) return this.#finish();
    // After the table has drawn the position, which the keyboard's focus needs.
    queueMicrotask(() => this.isLocked || this.#ask());
    this.#helpIfStuck();
  }

  async decided() {
    if (!this.#isToWin) return;
    const { table } = this.#room;
    this.#finish();
    await table.playOut();
    if (table.backend === this) this.#place.next();
  }

  /** @param {History} history */
  async hint({ position }) {
    const move = this.#isToWin ? winningMove(position) : (this.#answers[0] ?? null);
    return { verdict: /** @type {const} */ ("won"), move, back_to: null };
  }

  async #helpIfStuck() {
    const length = this.#length;
    if (this.#isToWin || !(await this.#room.wait(STUCK_MS))) return;
    const [answer] = this.isLocked || this.#length !== length ? [] : this.#answers;
    if (answer) this.#room.showMove(answer);
  }

  #ask() {
    const { game } = this.#room.table;
    if (!game) return;
    const { position } = game;
    const { text, gesture, lit } = this.#task;
    const [move] = this.#answers.map(parseMove);
    const lifted = move && position.piles[move.source].at(-move.count);
    const card = lifted === undefined ? "" : cardSign(position, lifted);
    const isArrow = gesture === "stock" && isPairing(position);
    const how = gesture && gestureInWords(isArrow ? "arrow" : gesture, card);
    const piles = gesture === "stock" ? [isArrow ? TURN_BUTTON : "s"] : lit;
    this.#room.tell({ title: this.#place.title, text: `${text} ${how}`.trim() }, piles);
  }

  #finish() {
    this.isLocked = true;
    this.#place.pass();
    const { title, next } = this.#place;
    const buttons = [{ label: say("next"), action: next, isPrimary: true }];
    this.#room.tell({ title, text: `${say("right")} ${this.#step.done}`, tone: "right", buttons });
  }
}
