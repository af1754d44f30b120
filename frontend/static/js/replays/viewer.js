/** Shows a recording on the table, one moment at a time. */

/** @import { Arrow } from "../cards/arrows.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Report } from "./analysis.js" */
/** @import { Recording } from "./recording.js" */
import { finishingMoves } from "../engine/finish.js";
import { find, say } from "../site/text.js";
import { moveByCards, spoken, withCardSigns } from "../table/speech.js";
import { Playback } from "./playback.js";
import { isTakeBack } from "./recording.js";
import { Timeline } from "./timeline.js";

/**
 * A caption that replaces the plain description of the move.
 * @typedef {object} Comment
 * @property {string} text
 * @property {string} [tone] a verdict
 * @property {Arrow[]} [arrows]
 * @property {number[]} [lit] the cards that the text names
 * @property {{label: string, act: () => void}} [aside] a button beside the text
 *
 * @typedef {(at: number, step: string) => Comment} Commentator told the last step in words
 */

// Limits a frame's length, so that a hidden tab resumes where it was.
const LONGEST_FRAME_MS = 250;

export class Viewer {
  /** @type {Commentator} */
  #commentator = (_, text) => ({ text });
  #caption = "";
  #frame = 0;
  #timeline;
  #onPause;

  /** @param {Table} table @param {Recording} recording @param {() => void} onPause */
  constructor(table, recording, onPause) {
    this.#onPause = onPause;
    this.table = table;
    this.playback = new Playback(recording);
    this.#timeline = new Timeline(find("#timeline"), (at) => this.seek(at));
    this.#timeline.draw(recording, null);
  }

  get isPlaying() {
    return this.#frame !== 0;
  }

  /** Whether the position shown can be practised: it is not yet certain to be won. */
  get canBeTried() {
    return !finishingMoves(this.playback.recording.moments[this.playback.at].position);
  }

  /** @param {Recording} recording @param {Commentator} commentator @param {Report | null} report */
  load(recording, commentator, report) {
    this.playback.recording = recording;
    this.#commentator = commentator;
    this.#timeline.draw(recording, report);
  }

  /** Shows the position after so many steps, and pauses. @param {number} at */
  seek(at) {
    if (this.table.game) return;
    this.pause();
    const from = this.playback.at;
    this.playback.seek(at);
    this.#show(Math.abs(this.playback.at - from) === 1);
    this.table.announcer.announce(spoken(this.#caption));
  }

  play() {
    if (this.playback.isAtEnd) this.seek(0);
    this.pause();
    let last = performance.now();
    const advance = () => {
      const [now, from] = [performance.now(), this.playback.at];
      this.playback.pass(Math.min(now - last, LONGEST_FRAME_MS));
      last = now;
      if (this.playback.at === from) this.#showClock();
      else this.#show(true);
      if (this.playback.isAtEnd) this.pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    find("#playback").classList.add("moving");
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    find("#playback").classList.remove("moving");
    this.#onPause();
  }

  /** @param {boolean} isAnimated */
  #show(isAnimated) {
    const { recording, at, isAtEnd } = this.playback;
    const { position, moves } = recording.moments[at];
    const comment = this.#commentator(at, this.#lastStepInWords());
    const { text, tone = "", arrows = [], lit = [], aside } = comment;
    this.table.showPosition(position, { moves, arrows, isAnimated });
    this.table.light(lit);
    this.#showClock();
    this.#timeline.point(at, say("step_of", { step: at, steps: recording.length }));
    this.#caption = text;
    find("#caption").replaceChildren(...withCardSigns(text));
    find("#caption").className = tone;
    const button = { hidden: !aside, textContent: aside?.label, onclick: aside?.act };
    Object.assign(find("#aside"), button);
    const able = { back: at > 0, forward: !isAtEnd, try: this.canBeTried };
    for (const [action, isOn] of Object.entries(able))
      find(`[data-watch=${action}]`).setAttribute("aria-disabled", String(!isOn));
  }

  #showClock() {
    const { recording, ms } = this.playback;
    this.table.element.classList.toggle("untimed", !recording.isTimed);
    this.table.clock.stop(ms);
  }

  #lastStepInWords() {
    const { recording, at } = this.playback;
    if (!at) return say("the_deal");
    const step = recording.steps[at - 1];
    if (isTakeBack(step)) return say(step === "undo" ? "undone" : "restarted");
    const words = moveByCards(recording.moments[at - 1].position, step);
    return say("numbered_move", { number: recording.moments[at].moves, move: words });
  }
}
