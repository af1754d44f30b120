/**
 * The playing screen: joins a game to the board, the counters and the buttons.
 * Its element is sent the events `opened`, `changed` and `closed`.
 */

/** @import { Arrow } from "../cards/arrows.js" */
/** @import { Subject } from "../cards/board.js" */
/** @import { Face, History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Variant } from "../engine/variant.js" */
/** @import { Advice } from "../hints/hints.js" */
import { Board } from "../cards/board.js";
import { cornerLetter } from "../cards/card-art.js";
import { celebrate } from "../cards/celebration.js";
import { Keyboard } from "../cards/keyboard.js";
import { afterPaint, motion, reducedMotion } from "../cards/motion.js";
import { Pointer } from "../cards/pointer.js";
import { followPreferences, preferences } from "../site/preferences.js";
import { find, say } from "../site/text.js";
import { Announcer } from "./announcer.js";
import { Clock } from "./clock.js";
import { Game } from "./game.js";
import { MoveInput } from "./move-input.js";
import { Notices } from "./notices.js";
import { sound } from "./sound.js";
import { stopsOf } from "./speech.js";
import { movedCards, rankSpan, shapeOf, viewOf } from "./view.js";

/**
 * Stores and judges the game on the table: a ranked run, a free game, practice, a lesson or a puzzle.
 * @typedef {object} GameBackend
 * @property {(step: string) => void} [step] told each move, `undo` and `restart`
 * @property {() => void} [changed]
 * @property {() => void} decided
 * @property {(history: History) => Promise<Advice | null>} hint null if none can be had
 * @property {() => boolean} [isHintCostly]
 * @property {() => void} [giveUp]
 * @property {boolean} [isManual] no card moves by itself, and nothing says that no move is left
 * @property {boolean} [isLocked] while true, the cards and Undo take no input
 * @property {(move: string) => boolean} [vet] asked before the player's legal move; false puts the card back
 */

const AUTOMATIC_MOVE_MS = 80;
const LONGEST_FINISH_MS = 1400;

export class Table {
  /** @type {Game | null} */
  game = null;
  /** @type {GameBackend | null} */
  backend = null;
  /** The closing animation, once it has begun. @type {Promise<void> | null} */
  #finishing = null;
  /** Aborted when the game leaves the table. */
  #gameClosed = new AbortController();
  #hasShownPosition = false;
  #board;

  /** @param {HTMLElement} element @param {Variant} variant */
  constructor(element, variant) {
    this.element = element;
    this.variant = variant;
    this.clock = new Clock(find("#clock", element));
    this.#board = new Board(find("#board", element), shapeOf(variant));
    this.notices = new Notices(find("#notice", element), this.#board);
    this.input = new MoveInput(this.#board, {
      position: () => (this.game && this.takesInput ? this.game.position : null),
      play: (move, sent) => {
        if (this.play(move) && sent !== undefined) this.#showLanding(sent);
      },
      announce: (text) => this.announcer.announce(text),
      explain: ({ text, meant = [], lit = [] }, near) => {
        this.#board.highlight({ meant, lit });
        this.notices.remarkNear(text, near === undefined ? near : this.#board.middleOf(near));
      },
    });
    this.announcer = new Announcer(find("#voice", element), this.notices);
    this.keyboard = new Keyboard(this.#board, this.input);
    new Pointer(this.#board, this.input);
    find("#paused", element).addEventListener("close", () => {
      this.clock.suspend("paused", this.isPaused);
      element.classList.toggle("paused", this.isPaused);
    });
    const news = find("#news");
    const makeRoom = () => element.style.setProperty("--news", `${news.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(news);
    // Not on `pointerdown`: that touch may become a pinch, made to see the marks better.
    addEventListener("pointerup", () => this.#clearMarks(), true);
    addEventListener("keydown", () => this.#clearMarks(), true);
    followPreferences(() => {
      this.#board.restyle(preferences);
      afterPaint(this.notices.avoidCards);
      const toggle = find("[data-action=large-print]", element);
      toggle.setAttribute("aria-pressed", String(preferences.largePrint));
      if (this.game) this.#showRankSpan(this.game.position);
    });
  }

  /** @param {History} history @param {GameBackend} backend */
  open(history, backend) {
    this.backend = backend;
    this.#finishing = null;
    this.#gameClosed.abort();
    this.#gameClosed = new AbortController();
    this.game = new Game(history, (step) => backend.step?.(step), backend.isManual);
    if (!history.line.length) this.game.playSafeMoves();
    this.#setShown(true);
    this.announcer.reset();
    this.input.letGo();
    this.#showRankSpan(this.game.position);
    this.#clearMarks();
    this.element.dispatchEvent(new Event("opened"));
    if (this.#hasShownPosition || history.start) this.#showAtOnce(this.game.position);
    else this.#board.deal(viewOf(this.game.position));
    this.#update(this.game, history.line.length);
  }

  close() {
    this.game = this.backend = null;
    this.#gameClosed.abort();
    this.#setShown(false);
    this.clock.stop();
    this.announcer.reset();
    this.notices.setStatus("connection", "");
    for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
    this.element.dispatchEvent(new Event("closed"));
  }

  /**
   * Shows a position that takes no input. A game opened afterwards skips the dealing animation.
   * @param {Position} position
   * @param {{moves: number, arrows: Arrow[], isAnimated: boolean}} how
   */
  showPosition(position, { moves, arrows, isAnimated }) {
    this.#setShown(true);
    this.input.letGo();
    this.#showRankSpan(position);
    if (isAnimated && this.#hasShownPosition) this.#board.show(viewOf(position));
    else this.#showAtOnce(position);
    this.#hasShownPosition = true;
    this.#board.arrows.show(arrows);
    afterPaint(this.notices.avoidCards);
    this.keyboard.show(() => stopsOf(position));
    find("#move-count", this.element).textContent = String(moves);
  }

  /** @param {string} id */
  dialog(id) {
    return /** @type {HTMLDialogElement} */ (find(`#${id}`, this.element));
  }

  get isPaused() {
    return this.dialog("paused").open;
  }

  get takesInput() {
    return Boolean(this.game) && !this.#finishing && !this.backend?.isLocked;
  }

  /** Plays the player's legal move, unless the backend stops it. Returns whether it was played. @param {string} move */
  play(move) {
    const isAllowed = this.takesInput && (this.backend?.vet?.(move) ?? true);
    if (isAllowed) this.act((game) => game.play(move));
    return isAllowed;
  }

  /** Lights up cards or piles, until the next touch, key or move. @param {Subject[]} lit */
  light(lit) {
    this.#board.highlight({ lit });
  }

  /** Pauses the game. The dialog blocks input, and the styles hide the cards. */
  pause() {
    if (!this.game || this.#finishing) return;
    this.clock.suspend("paused", true);
    this.element.classList.add("paused");
    this.dialog("paused").showModal();
  }

  /** Applies an action to the game, and draws the result. @param {(game: Game) => void} action */
  act(action) {
    if (!this.game || this.#finishing) return;
    const from = this.game.history.line.length;
    action(this.game);
    this.#clearMarks();
    this.notices.dismiss();
    this.input.letGo();
    this.#update(this.game, from);
  }

  /** @param {Face[]} shown */
  learn(shown) {
    if (!this.game || this.#finishing) return;
    const from = this.game.history.line.length;
    this.game.learn(shown);
    if (this.game.history.line.length !== from) this.input.letGo();
    // Start one move early, so that a turned card is seen before its automatic move.
    this.#update(this.game, Math.max(0, from - 1));
  }

  /** Replaces the game's history with the server's. @param {History} history */
  adopt(history) {
    if (!this.game) return;
    if (history.line.join() !== this.game.history.line.join()) {
      this.#finishing = null;
      this.input.letGo();
    }
    this.game.adopt(history);
    if (!this.#finishing) this.#update(this.game, history.line.length);
  }

  /** Shows the end of a won game. @param {{line: string[], shown: Face[]}} [win] the server's account of it */
  async playOut(win) {
    if (this.game && win && !this.#finishing) {
      const won = this.game.history.learn(win.shown).withLine(win.line);
      const { line } = this.game.history;
      const parting = win.line.findIndex((move, n) => move !== line[n]);
      this.#finish(won, parting < 0 ? line.length : parting);
    }
    const { signal } = this.#gameClosed;
    await this.#finishing;
    if (signal.aborted) return;
    sound("win");
    await celebrate(this.#board, signal);
  }

  /** @param {Game} game @param {number} from the length of the line that is on the screen */
  #update(game, from) {
    const { history, finish } = game;
    this.backend?.changed?.();
    this.element.dispatchEvent(new Event("changed"));
    if (finish) {
      this.#finish(history.withLine([...history.line, ...finish]), from);
      this.backend?.decided();
      return;
    }
    this.#draw(history, from, motion.paced(AUTOMATIC_MOVE_MS));
    afterPaint(() => {
      if (this.game !== game || this.#finishing) return;
      this.announcer.follow(game.history, !this.backend?.isManual);
      const { takesInput } = this;
      this.#enable({ undo: takesInput && game.canUndo, redo: game.canRedo, hint: takesInput });
    });
  }

  /** @param {History} history @param {number} from */
  #finish(history, from) {
    const count = Math.max(1, history.line.length - from);
    const pause = motion.paced(Math.min(AUTOMATIC_MOVE_MS, LONGEST_FINISH_MS / count));
    this.#draw(history, from, pause);
    this.announcer.reset();
    this.announcer.announce(say("won"));
    this.#enable({ undo: false, redo: false, hint: false });
    this.#finishing = new Promise((done) =>
      setTimeout(done, (reducedMotion.matches ? 0 : count * pause) + motion.flightMs),
    );
  }

  /** @param {History} history @param {number} from @param {number} pause between moves */
  #draw(history, from, pause) {
    const moved = movedCards(history.positions.slice(from));
    /** @type {[number, number][]} */
    const delays = moved.flatMap((ids, n) => ids.map((id) => [id, n * pause]));
    this.#board.show(viewOf(history.position), new Map(delays));
    const { position } = history;
    this.keyboard.show(() => stopsOf(position));
    const count = String(history.line.length);
    afterPaint(() => find("#move-count", this.element).replaceChildren(count));
    afterPaint(this.notices.avoidCards);
  }

  /** @param {Position} position */
  #showAtOnce(position) {
    this.#board.show(viewOf(position), null);
    if (this.#hasShownPosition) return;
    for (const sprite of this.#board.sprites.values()) sprite.drawAfter(0);
  }

  /** Shows or hides the table. While shown, it fills the screen. @param {boolean} isShown */
  #setShown(isShown) {
    document.documentElement.classList.toggle("at-table", isShown);
    this.element.hidden = !isShown;
  }

  /** Takes away the marks that last until the next touch or key. */
  #clearMarks() {
    this.#board.highlight({ meant: [], lit: [], landed: [] });
  }

  /** @param {number} id */
  #showLanding(id) {
    const { pile } = this.#board.spots.get(id) ?? {};
    // Other cards may have followed it to a foundation.
    if (pile && !this.#finishing) this.#board.highlight({ landed: [pile[0] === "t" ? id : pile] });
  }

  /** @param {Position} position */
  #showRankSpan(position) {
    const span = rankSpan(position)?.map((rank) => cornerLetter(rank, preferences.localLetters));
    if (span) find("#rank-span", this.element).textContent = span.join("→");
  }

  /** Sets `aria-disabled`. With `disabled`, a quick second tap would zoom the page. @param {Record<string, boolean>} actions */
  #enable(actions) {
    for (const [action, isOn] of Object.entries(actions)) {
      find(`[data-action=${action}]`, this.element).setAttribute("aria-disabled", String(!isOn));
    }
  }
}
