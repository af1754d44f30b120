/** The coach of free play. It asks the server about each position, while play goes on. */

/** @import { Offer } from "../table/notices.js" */
/** @import { Table } from "../table/table.js" */
import { FreeGame } from "../freeplay/free-game.js";
import { postIdempotent, Refusal } from "../net/api.js";
import { followPreferences, preferences } from "../site/preferences.js";
import { say, sleep } from "../site/text.js";
import { cardSign, moveByCards } from "../table/speech.js";
import { Findings } from "./findings.js";

const ANSWER_MS = 4000;
// Between two questions. The moves made meanwhile are asked about together.
const PAUSE_MS = 250;
const REMARK_MS = 6000;

export class Coach {
  #table;
  #findings = new Findings(0);
  #isAsking = false;
  #isTouching = false;
  #warning = "";
  /** The length of the line when the warning came. */
  #warnedAt = 0;
  /** The messages that are not said again for now. @type {Set<string>} */
  #said = new Set();

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.element.addEventListener("changed", this.#follow);
    document.addEventListener("visibilitychange", this.#follow);
    addEventListener("online", () => {
      this.#findings.forgetDoubt();
      this.#follow();
    });
    // A warning may need room, and no card must move under a finger.
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, () => {
        this.#isTouching = type === "pointerdown";
        if (!this.#isTouching && preferences.coach) setTimeout(this.#follow);
      });
    }
    followPreferences(() => {
      if (preferences.coach && table.backend instanceof FreeGame) table.backend.save();
      this.#follow();
    });
  }

  /** The game to coach, if there is one. */
  get #pupil() {
    const { game, backend } = this.#table;
    if (!preferences.coach || !game || game.finish || !(backend instanceof FreeGame)) return null;
    const { isBegun, deal } = backend.saved;
    return isBegun && !backend.isOver ? { deal: deal.id, line: game.history.line } : null;
  }

  #follow = () => {
    const pupil = this.#pupil;
    if (pupil && pupil.deal !== this.#findings.deal) {
      this.#findings = new Findings(pupil.deal);
      this.#said.delete("coach_undecided");
    }
    this.#warn();
    const isWanted = pupil && !document.hidden && !this.#findings.covers(pupil.line);
    if (isWanted && !this.#isAsking) this.#ask(this.#findings, [...pupil.line]);
  };

  /** @param {Findings} findings @param {string[]} moves */
  async #ask(findings, moves) {
    this.#isAsking = true;
    try {
      const question = { deal: findings.deal, moves };
      const answer = await postIdempotent("coach", question, { timeout: ANSWER_MS });
      findings.add(moves, answer);
      this.#said.delete("coach_offline");
      const isStillThere = this.#pupil?.line.join() === moves.join();
      if (answer.verdict === "unknown" && isStillThere) this.#sayOnce("coach_undecided");
    } catch (error) {
      findings.add(moves, { verdict: "unknown" });
      this.#sayOnce(error instanceof Refusal ? "coach_undecided" : "coach_offline");
    }
    this.#warn();
    await sleep(PAUSE_MS);
    this.#isAsking = false;
    this.#follow();
  }

  /** Shows the warning for as long as the losing move is in the line. */
  #warn() {
    const table = this.#table;
    const pupil = this.#pupil;
    const loss = pupil?.deal === this.#findings.deal && this.#findings.lossIn(pupil.line);
    if (!loss || !table.game) return this.#setWarning("");
    if (this.#isTouching) return;
    const { history } = table.game;
    const { back_to: backTo, mistake, reason, cards } = loss;
    let headline = say("coach_lost");
    if (mistake && history.lastChoice() <= backTo) headline = say("threw_it");
    else if (mistake) {
      const move = moveByCards(history.positions[backTo], mistake, cardSign);
      headline = say("coach_earlier", { move });
    }
    if (!this.#warning) this.#warnedAt = history.line.length;
    // A player who plays on in spite of it gets the table's room back.
    const isIgnored = history.line.length > this.#warnedAt;
    const text = isIgnored ? say("coach_lost") : [headline, reason].filter(Boolean).join("\n");
    if (text !== this.#warning && !isIgnored) table.light(cards);
    this.#setWarning(text, {
      label: say(mistake ? "take_back" : "back_to_win"),
      act({ detail }) {
        table.act((game) => game.undoTo(backTo));
        // The button is gone, so the keyboard needs another place.
        if (!detail) table.keyboard.focus();
      },
    });
  }

  /** @param {string} text @param {Offer} [offer] */
  #setWarning(text, offer) {
    if (text || this.#warning) this.#table.notices.setStatus("coach", text, offer);
    this.#warning = text;
  }

  /** @param {string} message */
  #sayOnce(message) {
    if (!this.#pupil || this.#said.has(message) || this.#table.input.suggestion) return;
    this.#said.add(message);
    this.#table.notices.remark(say(message), REMARK_MS);
  }
}
