/** Adds an analysis to the viewer: a verdict on each position, and the wins that were missed. */

/** @import { Report } from "./analysis.js" */
/** @import { Recording } from "./recording.js" */
/** @import { Comment, Viewer } from "./viewer.js" */
import { isWon } from "../engine/legality.js";
import { say } from "../site/text.js";
import { cardSign, moveByCards } from "../table/speech.js";
import { arrowOf } from "../table/view.js";
import { verdictAt } from "./analysis.js";

export class Review {
  #viewer;
  #recording;
  #report;
  /** The step at which the viewer left the game to show the solver's line. @type {number | null} */
  #branchedAt = null;

  /** @param {Viewer} viewer @param {Recording} recording @param {Report} report */
  constructor(viewer, recording, report) {
    this.#viewer = viewer;
    this.#recording = recording;
    this.#report = report;
    this.#load();
  }

  /** Shows the game itself after so many steps. @param {number} at */
  goTo(at) {
    if (this.#branchedAt !== null) this.#load();
    this.#viewer.seek(at);
  }

  /** Goes to the position before the next or previous mistake, wrapping round. @param {1 | -1} way */
  goToMistake(way) {
    const now = this.#branchedAt ?? this.#viewer.playback.at;
    const moments = this.#report.mistakes.map(({ step }) => step - 1);
    if (way < 0) moments.reverse();
    this.goTo(moments.find((at) => (at - now) * way > 0) ?? moments[0] ?? now);
  }

  #load() {
    this.#branchedAt = null;
    this.#viewer.load(this.#recording, (at, step) => this.#comment(at, step), this.#report);
  }

  /** @param {number} at @param {string} step @returns {Comment} */
  #comment(at, step) {
    const { mistakes, way_on: wayOn } = this.#report;
    const { position } = this.#recording.moments[at];
    /** @param {string} key @param {string} move */
    const about = (key, move) => say(key, { move: moveByCards(position, move, cardSign) });
    const coming = mistakes.find((mistake) => mistake.step === at + 1);
    if (coming) {
      const lines = [about("loses", coming.move), coming.reason, about("better", coming.better)];
      return {
        text: lines.filter(Boolean).join("\n"),
        lit: coming.cards,
        tone: "lost",
        arrows: [arrowOf(position, coming.move, "bad"), arrowOf(position, coming.better, "good")],
        aside: this.#offer(at, coming.line),
      };
    }
    if (at === this.#recording.length && wayOn.length) {
      const [text, aside] = [about("way_on", wayOn[0]), this.#offer(at, wayOn)];
      return { text, tone: "won", arrows: [arrowOf(position, wayOn[0], "good")], aside };
    }
    if (isWon(position)) return { text: step, tone: "won" };
    const tone = verdictAt(this.#report, at);
    const made = mistakes.find((mistake) => mistake.step === at);
    if (!made) return { text: `${step}\n${say(`is_${tone}`)}`, tone };
    const text = [`${step}\n${say("threw_it")}`, made.reason].filter(Boolean).join(" ");
    return { text, tone, lit: made.cards };
  }

  /** @param {number} at @param {string[]} line */
  #offer(at, line) {
    return line.length ? { label: say("show_win"), act: () => this.#branch(at, line) } : undefined;
  }

  /** @param {number} at @param {string[]} line */
  #branch(at, line) {
    const start = this.#recording.moments[at].moves;
    const aside = { label: say("back_to_game"), act: () => this.goTo(at) };
    /** @param {number} now @param {string} step */
    const comment = (now, step) => ({
      text: now < start ? step : `${step}\n${say("solvers_way")}`,
      tone: "won",
      aside,
    });
    this.#branchedAt = at;
    this.#viewer.load(this.#recording.branch(at, line), comment, null);
    this.#viewer.seek(start);
    this.#viewer.play();
  }
}
