/** One idea of a strategy course: the learner finds the move, and sees what the tempting one leads to. */

/** @import { CaptionButton } from "../table/caption.js" */
/** @import { Classroom, Layout } from "./classroom.js" */
/** @import { Place } from "./lesson-page.js" */
import { motion } from "../cards/motion.js";
import { legalMoves } from "../engine/legality.js";
import { say } from "../site/text.js";
import { cardSign, moveByCards } from "../table/speech.js";

/**
 * @typedef {object} Idea
 * @property {string} title
 * @property {Layout} layout
 * @property {string} text
 * @property {string} best
 * @property {string} why_best
 * @property {string} tempting
 * @property {Record<string, {line: string[], text: string}>} losses by move; any other keeps the win
 */

const MOVE_MS = 900;
const HOMEWARD_MS = 350;

export class IdeaStep {
  isManual = true;
  isLocked = false;
  #hasSeenTrap = false;
  #room;
  #idea;
  #place;

  /** @param {Classroom} room @param {Idea} idea @param {Place} place */
  constructor(room, idea, place) {
    this.#room = room;
    this.#idea = idea;
    this.#place = place;
    this.#ask();
  }

  /** @param {string} move */
  vet(move) {
    const isTelling = move === this.#idea.best || move in this.#idea.losses;
    if (!isTelling) this.#room.table.notices.remark(say("loses_nothing"));
    // Once the table has played it.
    else queueMicrotask(() => (move === this.#idea.best ? this.#win() : this.#lose(move)));
    return isTelling;
  }

  decided() {}

  async hint() {
    return { verdict: /** @type {const} */ ("won"), move: this.#idea.best, back_to: null };
  }

  #open() {
    const position = this.#room.positionOf(this.#idea.layout);
    this.#room.open(position, this);
    return position;
  }

  #ask = () => {
    this.isLocked = false;
    this.#open();
    this.#room.tell({ title: this.#place.title, text: `${this.#idea.text} ${say("find_move")}` });
  };

  async #win() {
    const trap = this.#hasSeenTrap ? [] : [{ label: say("show_trap"), action: this.#showTrap }];
    this.#place.pass();
    this.#conclude(`${say("right")} ${this.#idea.why_best}`, "right", [...trap, this.#next]);
    // The cards that go home show what the move has gained.
    const { table } = this.#room;
    for (let pause = MOVE_MS; await this.#room.wait(motion.paced(pause)); pause = HOMEWARD_MS) {
      const move =
        table.game && legalMoves(table.game.position).find((each) => each.endsWith("-f"));
      if (!move) return;
      table.act((game) => game.play(move));
    }
  }

  /** @param {string} move */
  #lose(move) {
    const { line, text } = this.#idea.losses[move];
    this.#hasSeenTrap ||= move === this.#idea.tempting;
    const again = { label: say("try_again"), action: this.#ask, isPrimary: true };
    this.#playOut(line, `${say("loses")} ${text}`, again);
  }

  #showTrap = () => {
    const { tempting, losses } = this.#idea;
    const { line, text } = losses[tempting];
    const position = this.#open();
    this.#room.table.input.suggest(position, tempting);
    const trap = say("trap", { move: moveByCards(position, tempting, cardSign) });
    this.#playOut([tempting, ...line], `${trap} ${text}`, this.#next);
  };

  get #next() {
    return { label: say("next"), action: this.#place.next, isPrimary: true };
  }

  /** @param {string[]} line @param {string} text @param {CaptionButton} button */
  async #playOut(line, text, button) {
    this.#conclude(text, "wrong", [button]);
    for (const move of line) {
      if (!(await this.#room.wait(motion.paced(MOVE_MS)))) return;
      this.#room.table.act((game) => game.play(move));
      this.#conclude(text, "wrong", [button]);
    }
  }

  /** @param {string} text @param {"right" | "wrong"} tone @param {CaptionButton[]} buttons */
  #conclude(text, tone, buttons) {
    this.isLocked = true;
    this.#room.tell({ title: this.#place.title, text, tone, buttons });
  }
}
