/** Runs the table during a race: the player's own run, with the rivals' progress bars above it. */

/** @import { Race, Racer } from "./room.js" */
import { progress } from "../engine/progress.js";
import { readVariant } from "../engine/variant.js";
import { waitingSteps } from "../runs/outbox.js";
import { playRanked } from "../runs/ranked-run.js";
import { Rivals } from "../runs/rivals.js";
import { find, formatTime, pageData, say } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";
import { outcome } from "./lists.js";

const LONG_REMARK_MS = 4000;
// A phone on its side shows no title, so the last call is also said over the cards.
const REMINDER_SECONDS = 10;
/** Signs for statuses, since a bar has no room for words. @type {Record<string, string | undefined>} */
const SIGNS = { held: "?", given_up: "✕", timed_out: "✕" };

export class RaceTable {
  #table = new Table(find("#table"), readVariant(pageData("rule-file")));
  #rivals = new Rivals(this.#table.element);
  #note = find("#race-note");
  #usualNote = this.#note.textContent;
  /** @type {Racer[]} */
  #racers = [];
  /** The run that was last played here. */
  #run = "";
  /** @type {AbortController | null} */
  #playing = null;
  #remindAt = Infinity;
  #room;
  #onClosed;

  /** @param {string} room its id @param {(isRefused: boolean) => void} onClosed */
  constructor(room, onClosed) {
    this.#room = room;
    this.#onClosed = onClosed;
    connectControls(this.#table, { hint: () => this.#table.notices.remark(say("race_no_hints")) });
    this.#table.element.addEventListener("changed", () => this.#showRivals());
  }

  get isOpen() {
    return this.#playing !== null;
  }

  /** Whether the player has given up, and the server has yet to hear of it. */
  get isGivingUp() {
    return waitingSteps(this.#run || "none").some(({ queue }) => queue.isGivingUp);
  }

  /** @param {Race | null} race @param {boolean} isDue whether it is time to ask for the cards */
  follow(race, isDue) {
    const racers = race?.racers ?? [];
    const own = racers.find(({ is_me }) => is_me);
    if (this.#playing) {
      // A win is handled by the run's own socket, which animates it.
      const isOut = own?.status === "given_up" || own?.status === "timed_out";
      if (own?.run !== this.#run || isOut) this.#playing.abort();
      this.#tellOfWins(racers);
    }
    this.#racers = racers;
    this.#showRivals();
    if (own && race?.socket && isDue && !this.#playing && own.run !== this.#run) {
      this.#play({ id: own.run, socket: race.socket });
    }
  }

  /** Whether the run has ended on this table, and the room's state does not show that yet. @param {Race} race */
  hasJustEnded({ racers }) {
    const own = racers.find(({ run }) => run === this.#run);
    return !this.#playing && own?.status === "playing";
  }

  /** @param {number | null} seconds */
  showLastCall(seconds) {
    const text = seconds === null ? this.#usualNote : say("race_last_call", { seconds });
    this.#note.textContent = text;
    if (seconds === null) this.#remindAt = Infinity;
    else if (seconds <= this.#remindAt && this.#playing) {
      this.#table.notices.remark(text ?? "", LONG_REMARK_MS);
      this.#remindAt = seconds > REMINDER_SECONDS ? REMINDER_SECONDS : -1;
    }
  }

  /** @param {{id: string, socket: string}} run */
  async #play(run) {
    this.#run = run.id;
    this.#playing = new AbortController();
    const page = { place: this.#room, endedElsewhere: this.#playing.signal };
    const titled = { ...run, title: this.#table.variant.name };
    const end = await playRanked(this.#table, titled, page).catch((refusal) => refusal);
    this.#table.close();
    this.#playing = null;
    this.#onClosed(end?.code === "not_yours");
  }

  /** @param {Racer[]} racers */
  #tellOfWins(racers) {
    for (const { run, name, status, is_me, ms } of racers) {
      const before = this.#racers.find((racer) => racer.run === run);
      if (status === "won" && !is_me && before?.status === "playing") {
        const text = say("race_rival_won", { name, time: formatTime(ms ?? 0) });
        this.#table.notices.remark(text, LONG_REMARK_MS);
      }
    }
  }

  #showRivals() {
    const { game } = this.#table;
    const inOrder = [...this.#racers].sort((a, b) => Number(b.is_me) - Number(a.is_me));
    const bars = inOrder.map((racer) => {
      const { name, is_me, is_present, status } = racer;
      if (is_me && game && status === "playing") {
        return { name: say("race_me"), percent: progress(game.position), isMe: true };
      }
      const isAway = status === "playing" && !is_present && !is_me;
      return {
        name: is_me ? say("race_me") : name,
        percent: racer.progress,
        status: isAway ? "away" : status,
        label: SIGNS[status] ?? outcome(racer, 0),
        meaning: status in SIGNS ? outcome(racer, 0) : undefined,
        isMe: is_me,
      };
    });
    this.#rivals.show(bars);
  }
}
