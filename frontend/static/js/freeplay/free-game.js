/** A game of free play: timed here, saved after every move, and reported when it ends. */

/** @import { Saved } from "./saved-games.js" */
/** @import { Table } from "../table/table.js" */
import { History } from "../engine/history.js";
import { hintOrGuess } from "../hints/hints.js";
import { isOwn, playerTag } from "../net/player.js";
import { load, save } from "../net/storage.js";
import { deliver } from "../site/delivery.js";
import { preferences } from "../site/preferences.js";
import { addResult } from "./results.js";
import { progressOf } from "./saved-games.js";

// The most steps that the server accepts. A longer game is analysed by its final line.
const LONGEST_LOG = 1500;

export class FreeGame {
  isOver = false;
  #table;
  #page;
  /** The stored game's progress when this page last read or wrote it. */
  #known;
  /** True if another tab made the last move. Saving then could overwrite that tab's next move. */
  #isFollowing;

  /**
   * @param {Table} table @param {Saved} saved @param {string} slot where it is stored
   * @param {{won: (saved: Saved) => void, behind: () => void}} page `behind`: another tab has changed the stored game
   */
  constructor(table, saved, slot, page, isFromOtherTab = false) {
    this.#isFollowing = isFromOtherTab;
    this.#known = progressOf(isFromOtherTab ? saved : load(slot));
    this.#table = table;
    this.#page = page;
    this.slot = slot;
    this.saved = saved;
    table.clock.stop(saved.ms);
    if (saved.isBegun) table.clock.run();
    const { isPaused } = saved;
    const history = new History(table.variant, saved.deal.deck.split(" "), saved.line);
    // A change of rules has shortened the line, so the log no longer matches it.
    if (history.line.length < saved.line.length) delete saved.log;
    table.open(history, this);
    if (isPaused && !table.isPaused) table.pause();
  }

  get isBehind() {
    return progressOf(load(this.slot)) !== this.#known;
  }

  /** @param {string} step */
  step(step) {
    if (this.saved.isBegun) this.#table.clock.wake();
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
      clock.wake();
      clock.run();
    }
    this.save();
  }

  save() {
    if (this.isOver) return;
    const stored = load(this.slot);
    if (progressOf(stored) !== this.#known) return queueMicrotask(this.#page.behind);
    // Another tab may have had the coach on while this one slept.
    if (stored?.coached && stored.key === this.saved.key) this.saved.coached = true;
    if (preferences.coach && this.saved.isBegun && !this.saved.coached) {
      this.saved.coached = true;
      this.#isFollowing = false;
    }
    this.saved.ms = Math.round(this.#table.clock.ms);
    this.saved.isPaused = this.#table.isPaused;
    // Set only once, since reading a cookie would slow every move.
    if (this.saved.isBegun) this.saved.player ??= playerTag();
    this.#isFollowing &&= progressOf(this.saved) === this.#known;
    if (this.#isFollowing) return;
    this.saved.savedAt = Date.now();
    save(this.slot, this.saved);
    this.#known = progressOf(this.saved);
  }

  /** @param {History} history */
  hint(history) {
    this.saved.assisted = true;
    this.#isFollowing = false;
    this.save();
    return hintOrGuess({ deal: this.saved.deal.id }, history);
  }

  async decided() {
    if (this.isBehind) return;
    this.#table.clock.stop();
    this.#end(true);
    await this.#table.playOut();
    if (this.#table.backend === this) this.#page.won(this.saved);
  }

  /** A game that was begun and left counts as played and not won. */
  abandon() {
    this.#end(false);
  }

  /** @param {boolean} isWon */
  #end(isWon) {
    if (this.isOver) return;
    this.save();
    const { isBehind } = this;
    this.isOver = true;
    // Another tab has changed the stored game, so this page must not end it.
    if (isBehind) return;
    const { key, deal, line, ms, assisted, isBegun, log, player: began = "" } = this.saved;
    const player = isOwn(began) ? playerTag() : began;
    if (isBegun) {
      const result = { key, game: deal.game, deal: deal.id, moves: line, ms, assisted, isWon };
      addResult({
        ...result,
        ...log,
        coached: this.saved.coached,
        player,
        title: this.#table.variant.name,
      });
      save(`ended.${deal.game}`, key);
      deliver();
    }
    save(this.slot, undefined);
  }
}
