/** Takes the player through one puzzle: the try, what follows from it, and further tries. */

/** @import { Position } from "../engine/position.js" */
/** @import { CaptionButton } from "../table/caption.js" */
/** @import { PuzzleTable, Question } from "./puzzle-table.js" */
import { say } from "../site/text.js";
import { sound } from "../table/sound.js";
import { cardSign, moveByCards } from "../table/speech.js";

/**
 * @typedef {{line: string[], reason: string, cards: number[]}} Sequel
 * @typedef {{wins: Record<string, Sequel>, idle: string[], losses: Record<string, Sequel>}} Solution
 *
 * @typedef {object} Judgement of the try that counts
 * @property {Solution} solution
 * @property {string} [score] for the title, such as `+12`
 * @property {string} [note] said after the reason
 *
 * @typedef {object} Setter the page that sets the puzzle
 * @property {(move: string | null) => Promise<Judgement | null>} judge null for an idle move
 * @property {(error: unknown, retry: () => void) => void} failed told if `judge` throws
 * @property {() => CaptionButton} onward the button that leaves a puzzle that has been tried
 * @property {string} [note] said with the question
 * @property {{title: string, text: string}} [task] in place of the usual question
 */

// "Show the answer" takes the place of "Next", and must not get that button's second tap.
const DOUBLE_TAP_MS = 600;
const SLOW_REPLY_MS = 400;
// Time to read a reason, or to see an arrow, before cards move.
const READ_MS = 900;

export class Exercise {
  /** @type {Judgement | null} */
  #judgement = null;
  #table;
  #position;
  #setter;
  #task;

  /** @param {PuzzleTable} table @param {Question} question @param {Setter} setter */
  constructor(table, question, setter) {
    this.#table = table;
    this.#position = table.positionOf(question);
    this.#setter = setter;
    this.#task = setter.task ?? { title: say("puzzle_task"), text: say("puzzle_find") };
  }

  /** @param {string} [text] in place of the usual question */
  ask(text) {
    const askedAt = performance.now();
    const giveUp = () => performance.now() - askedAt > DOUBLE_TAP_MS && this.#try(null);
    const notes = [this.#task.text, hiddenCardsNote(this.#position), this.#setter.note];
    this.#table.caption.show({
      title: this.#task.title,
      text: text ?? notes.filter(Boolean).join(" "),
      buttons: [
        { label: say("puzzle_show"), action: giveUp },
        ...(this.#judgement ? [{ ...this.#setter.onward(), isPrimary: false }] : []),
      ],
    });
    this.#table.ask(this.#position, (move) => this.#try(move));
  }

  /** Shows what follows from a move that was tried elsewhere. @param {string} move @param {Solution} solution */
  review(move, solution) {
    this.#judgement = { solution };
    this.#replay(move, () => this.#follow(move, { solution }));
  }

  /** @param {string | null} move null to be shown the answer */
  async #try(move) {
    this.#table.lock();
    const earlier = this.#judgement;
    // A later try is judged here, and has no score.
    const judgement = earlier ? { ...earlier, score: "" } : await this.#judge(move);
    if (judgement === undefined) return;
    if (!judgement || (move && judgement.solution.idle.includes(move))) {
      if (await this.#table.stay(SLOW_REPLY_MS)) this.ask(say("puzzle_idle"));
      return;
    }
    this.#judgement = judgement;
    if (move) this.#follow(move, judgement);
    else this.#showAnswer(judgement);
  }

  /** Undefined if no reply came. @param {string | null} move */
  async #judge(move) {
    const wait = () => this.#table.caption.show({ text: say("puzzle_checking") });
    const slow = setTimeout(wait, SLOW_REPLY_MS);
    this.#table.caption.show({ title: this.#task.title, text: "" });
    try {
      return await this.#setter.judge(move);
    } catch (error) {
      this.#setter.failed(error, () => this.#try(move));
      return undefined;
    } finally {
      clearTimeout(slow);
    }
  }

  /** The move is on the table. @param {string} move @param {Judgement} judgement */
  #follow(move, judgement) {
    const isRight = move in judgement.solution.wins;
    const show = () => (isRight ? this.#showWin(move, judgement) : this.#refute(move, judgement));
    sound(isRight ? "win" : "refusal");
    show();
  }

  /** @param {string} move @param {Judgement} judgement */
  async #showWin(move, judgement) {
    const { line, reason, cards } = judgement.solution.wins[move];
    this.#say("puzzle_right", judgement, reason, "right", []);
    this.#table.offerReplay(() => this.#replay(move, () => this.#showWin(move, judgement)));
    this.#table.light(cards);
    if (await this.#table.stay(READ_MS)) await this.#table.playOut(line, cards);
  }

  /** @param {string} move @param {Judgement} judgement */
  async #refute(move, judgement) {
    const { line, reason, cards } = judgement.solution.losses[move];
    const buttons = [
      { label: say("puzzle_again"), action: () => this.ask(), isPrimary: true },
      { label: say("puzzle_answer"), action: () => this.#try(null) },
    ];
    this.#table.offerReplay(() => this.#replay(move, () => this.#refute(move, judgement)));
    if (line.length) {
      this.#say(
        "puzzle_wrong",
        { ...judgement, note: "" },
        say("puzzle_best_try"),
        "wrong",
        buttons,
      );
      if (!(await this.#table.playOut(line))) return;
    }
    this.#say("puzzle_wrong", judgement, reason || say("puzzle_no_short_proof"), "wrong", buttons);
    this.#table.light(cards);
  }

  /** @param {Judgement} judgement */
  async #showAnswer(judgement) {
    const [[move, { line, reason, cards }]] = Object.entries(judgement.solution.wins);
    const words = `${moveByCards(this.#position, move, cardSign)} ${reason}`;
    this.#table.show(this.#position);
    this.#table.point(this.#position, move);
    this.#say("puzzle_solution", judgement, words, undefined, []);
    this.#table.offerReplay(() => this.#showAnswer(judgement));
    if (await this.#table.stay(READ_MS)) await this.#table.playOut([move, ...line], cards);
  }

  /** Plays the move from the puzzle's position. @param {string} move @param {() => void} then */
  async #replay(move, then) {
    this.#table.show(this.#position);
    this.#table.point(this.#position, move);
    if (await this.#table.playOut([move])) then();
  }

  /**
   * @param {string} title @param {Judgement} judgement @param {string} text
   * @param {"right" | "wrong" | undefined} tone @param {CaptionButton[]} buttons
   */
  #say(title, { score, note }, text, tone, buttons) {
    this.#table.caption.show({
      title: [say(title), score].filter(Boolean).join(" "),
      text: [text, note].filter(Boolean).join(" "),
      tone,
      buttons: [...buttons, { ...this.#setter.onward(), isPrimary: !buttons.length }],
    });
  }
}

/** @param {Position} position */
export function hiddenCardsNote({ variant, piles, faceDown }) {
  const hasAny = variant.tableau.some((pile) => piles[pile].some((at) => faceDown.has(at)));
  return hasAny ? say("puzzle_striped") : "";
}

/** Judges in the browser, for a puzzle that came with its solution. @param {Solution} solution @returns {Setter["judge"]} */
export const judgeBy = (solution) => async (move) =>
  move && solution.idle.includes(move) ? null : { solution };
