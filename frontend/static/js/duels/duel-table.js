/** Runs the table during a duel: the player's own run, with both progress bars above it. */

import { progress } from "../engine/progress.js";
import { readVariant } from "../engine/variant.js";
import { playRanked } from "../runs/ranked-run.js";
import { Rivals } from "../runs/rivals.js";
import { find, findAll, formatTime, pageData, say } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { Table } from "../table/table.js";

/**
 * @typedef {"playing" | "won" | "given_up"} Status
 * @typedef {{name: string, kind: "live" | "recorded" | "bot", rating: number, is_provisional: boolean}} Rival
 * @typedef {{id: string, game: string, run: string, socket: string, news: string, rival: Rival, run_status: Status}} Duel
 * @typedef {{progress: number, rival_status: Status, rival_ms: number | null, result: string | null, run_status: Status}} News
 */

const REMARK_MS = 6000;

export class DuelTable {
  #table = new Table(find("#table"), readVariant(pageData("rule-file")));
  #rivals = new Rivals(this.#table.element);
  #note = find("#duel-note");
  #usualNote = this.#note.textContent;
  /** @type {Rival | null} */
  #rival = null;
  /** @type {News | null} */
  #news = null;
  /** The rival's status as the player was last told it. */
  #told = "playing";

  constructor() {
    connectControls(this.#table, { hint: () => this.#table.notices.remark(say("duel_no_hints")) });
    this.#table.element.addEventListener("changed", () => this.#show());
  }

  /**
   * Resolves when the run is over, and leaves the table open. Rejects as `playRanked` does.
   * @param {Duel} duel @param {(isConnected: boolean) => void} connection
   */
  play(duel, connection) {
    [this.#rival, this.#news, this.#told] = [duel.rival, null, "playing"];
    this.#show();
    const run = { id: duel.run, socket: duel.socket, title: this.#table.variant.name };
    return playRanked(this.#table, run, { place: duel.id, connection });
  }

  close() {
    this.#rival = null;
    this.#table.close();
  }

  /** @param {News} news */
  follow(news) {
    this.#news = news;
    this.#show();
  }

  #show() {
    if (!this.#rival) return;
    const { game } = this.#table;
    const { name, kind } = this.#rival;
    const { progress: percent = 0, rival_status: status = "playing", rival_ms } = this.#news ?? {};
    const time = formatTime(rival_ms ?? 0);
    this.#rivals.show([
      { name: say("duel_me"), percent: game ? progress(game.position) : 0, isMe: true },
      {
        name: kind === "bot" ? name : say(`duel_bar_${kind}`, { name }),
        percent,
        status,
        label: { playing: undefined, won: time, given_up: say("duel_gave_up") }[status],
      },
    ]);
    const isBeaten = this.#news?.result === "lost";
    this.#note.textContent = isBeaten ? say("duel_lost") : this.#usualNote;
    for (const part of findAll("[data-if-ranks]"))
      part.hidden = part.dataset.ifRanks === String(isBeaten);
    // The rival's win is news only once it has beaten this player, whose last move may be on its way.
    const isNews = status !== this.#told && (status !== "won" || isBeaten);
    if (!isNews || !game || game.finish || this.#news?.run_status !== "playing") return;
    this.#told = status;
    const key = status === "won" ? "duel_beaten" : "duel_rival_out";
    this.#table.notices.remark(say(key, { name, time }), REMARK_MS);
  }
}
