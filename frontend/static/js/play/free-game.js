/** A game of free play: timed here, saved after every move, and reported when it ends. */

/** @import { Deal } from "../net/deal-stock.js" */
/** @import { Table } from "./table.js" */
import { History } from "../engine/history.js";
import { report } from "../net/results.js";
import { save } from "../net/storage.js";
import { hintOrGuess } from "./hints.js";

/** @typedef {{key: string, deal: Deal, line: string[], ms: number, assisted: boolean, isBegun: boolean, isPaused?: boolean, log?: {steps: string[], times: number[]}}} Saved */

// The server takes no more. A longer game is analysed by its final line.
const LONGEST_LOG = 1500;

/** @param {Deal} deal @returns {Saved} */
export function unplayed(deal) {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const key = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return {
    key,
    deal,
    line: [],
    ms: 0,
    assisted: false,
    isBegun: false,
    log: { steps: [], times: [] },
  };
}

export class FreeGame {
  isOver = false;
  #table;
  #slot;
  #onWon;
  /** The line as another tab saved it. Writing that back could undo the tab's next move. @type {string | null} */
  #followed;

  /** @param {Table} table @param {Saved} saved @param {string} slot where it is stored @param {(saved: Saved) => void} onWon */
  constructor(table, saved, slot, onWon, isFromOtherTab = false) {
    this.#followed = isFromOtherTab ? `${saved.line}` : null;
    this.#table = table;
    this.#slot = slot;
    this.#onWon = onWon;
    this.saved = saved;
    table.clock.stop(saved.ms);
    if (saved.isBegun) table.clock.run();
    const { isPaused } = saved;
    const history = new History(table.variant, saved.deal.deck.split(" "), saved.line);
    // New rules have cut the line short, so the steps no longer lead to it.
    if (history.line.length < saved.line.length) delete saved.log;
    table.open(history, this);
    if (isPaused) table.pause();
  }

  /** @param {string} step */
  step(step) {
    const { log } = this.saved;
    if (!log) return;
    log.steps.push(step);
    log.times.push(Math.round(this.#table.clock.ms));
    if (log.steps.length > LONGEST_LOG) delete this.saved.log;
  }

  /** The clock starts with the player's first move. */
  changed() {
    const { game, clock } = this.#table;
    if (!game || this.isOver) return;
    this.saved.line = [...game.history.line, ...(game.finish ?? [])];
    if (!this.saved.isBegun && (game.canUndo || game.finish)) {
      this.saved.isBegun = true;
      clock.run();
    }
    this.keep();
  }

  keep() {
    if (this.isOver) return;
    this.saved.ms = Math.round(this.#table.clock.ms);
    this.saved.isPaused = this.#table.isPaused;
    if (this.#followed === `${this.saved.line}`) return;
    this.#followed = null;
    save(this.#slot, this.saved);
  }

  /** @param {History} history */
  hint(history) {
    this.saved.assisted = true;
    this.keep();
    return hintOrGuess({ deal: this.saved.deal.id }, history);
  }

  async decided() {
    this.#table.clock.stop();
    this.#end(true);
    await this.#table.playOut();
    if (this.#table.keeper === this) this.#onWon(this.saved);
  }

  /** A game that was begun and left counts as played and not won. */
  abandon() {
    this.#end(false);
  }

  /** @param {boolean} isWon */
  #end(isWon) {
    if (this.isOver) return;
    this.keep();
    this.isOver = true;
    const { key, deal, line, ms, assisted, isBegun, log } = this.saved;
    save(this.#slot, undefined);
    if (!isBegun) return;
    const result = { key, game: deal.game, deal: deal.id, moves: line, ms, assisted, isWon };
    report({ ...result, ...log });
    save(`ended.${deal.game}`, key);
  }
}
