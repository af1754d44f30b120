/** Plays the entrant's own run in each round. */

/** @import { Phase, Round, Tournament } from "./phase.js" */
import { readVariant } from "../engine/variant.js";
import { postIdempotent, Refusal } from "../net/api.js";
import { playRanked } from "../runs/ranked-run.js";
import { find, pageData, say, setText, sleep } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";
import { timeLeft } from "./phase.js";

// Everyone should be connected this long before the opening.
const MARGIN_MS = 3000;
const RETRY_MS = 1500;
const REMARK_MS = 4000;
// A phone on its side shows no title, so the time left is also said over the cards.
const WARNINGS_MS = [60_000, 15_000];

export class RoundTable {
  #table = new Table(find("#table"), readVariant(pageData("rule-file")));
  /** The round that was last begun here, and what ends it. @type {{round: Round, over: AbortController} | null} */
  #latest = null;
  #lastMs = Infinity;
  #msUntil;
  #onClosed;

  /** @param {(moment: string) => number} msUntil @param {(refusal: Refusal | null) => void} onClosed */
  constructor(msUntil, onClosed) {
    this.#msUntil = msUntil;
    this.#onClosed = onClosed;
    const { notices } = this.#table;
    connectControls(this.#table, { hint: () => notices.remark(say("tournament_no_hints")) });
  }

  get isOpen() {
    return this.#table.game !== null;
  }

  /** @param {Tournament} tournament @param {Phase} phase @param {boolean} mayBegin */
  follow({ id, me }, { name, round, ms }, mayBegin) {
    const isIn = me !== null && !me.has_left && !me.is_removed;
    const latest = this.#latest;
    if (latest && (!isIn || latest.round.number !== round?.number)) {
      latest.over.abort();
      this.#latest = null;
    }
    if (!round || !isIn) return;
    if (!this.#latest && mayBegin && (name === "countdown" || name === "open")) {
      this.#latest = { round, over: new AbortController() };
      this.#play(id, round, this.#latest.over.signal);
    }
    if (name !== "countdown" && this.#latest) this.#showTime(this.#latest, round, ms);
  }

  /** @param {{round: Round}} latest @param {Round} round @param {number} ms */
  #showTime(latest, round, ms) {
    const text = ms
      ? say("tournament_time_left", { time: timeLeft(ms) })
      : say("tournament_closing");
    const isExtended = round.seconds > latest.round.seconds;
    const isWarned = [...WARNINGS_MS, 0].some((at) => ms <= at && this.#lastMs > at);
    setText(find("#time-left"), text);
    if (this.isOpen && (isExtended || isWarned))
      this.#table.notices.remark(
        isExtended ? `${say("tournament_extended")} ${text}` : text,
        REMARK_MS,
      );
    [latest.round, this.#lastMs] = [round, ms];
  }

  /** @param {string} id @param {Round} round @param {AbortSignal} over */
  async #play(id, round, over) {
    const spare = Math.max(0, this.#msUntil(round.opens_at ?? "") - MARGIN_MS);
    try {
      // At a moment of its own, so that 500 phones do not all ask at once.
      await sleep(Math.random() * spare);
      const run = await ownRun(id, over);
      if (run?.status !== "playing" || over.aborted) return;
      // The game's rules have changed since this page was loaded.
      if (run.rules_digest && run.rules_digest !== this.#table.variant.digest)
        return location.reload();
      const titled = { ...run, title: this.#table.variant.name };
      await playRanked(this.#table, titled, { place: id, endedElsewhere: over });
      this.#table.close();
      this.#onClosed(null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#table.close();
      this.#onClosed(error);
    }
  }
}

/** Asks until it is answered, or the round is over. @param {string} id @param {AbortSignal} over */
async function ownRun(id, over) {
  while (!over.aborted) {
    try {
      return await postIdempotent(`tournaments/${id}/run?early=true`);
    } catch (error) {
      if (error instanceof Refusal && [403, 404, 409].includes(error.status)) throw error;
      await sleep(RETRY_MS);
    }
  }
}
