/**
 * The playing screen: joins a game to the board, the counters and the buttons.
 * Its element is sent the events `opened`, `changed` and `closed`.
 */

/** @import { Arrow } from "../cards/arrows.js" */
/** @import { Face } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Variant } from "../engine/variant.js" */
/** @import { Advice } from "../hints/hints.js" */
import { Board } from "../cards/board.js";
import { cornerLetter } from "../cards/card-art.js";
import { celebrate } from "../cards/celebration.js";
import { afterPaint } from "../cards/frames.js";
import { Keyboard } from "../cards/keyboard.js";
import { motion } from "../cards/motion.js";
import { Pointer } from "../cards/pointer.js";
import { reducedMotion } from "../cards/sprite.js";
import { History } from "../engine/history.js";
import { followPreferences, preferences } from "../site/preferences.js";
import { find, say } from "../site/text.js";
import { Clock } from "./clock.js";
import { Commentary } from "./commentary.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { Notices } from "./notices.js";
import { sound } from "./sound.js";
import { stopsOf } from "./speech.js";
import { movedCards, rankSpan, shapeOf, viewOf } from "./view.js";

/**
 * Whoever keeps the game: the server's referee, this browser, or nobody.
 * @typedef {object} Keeper
 * @property {(step: string) => void} [step] told each move, `undo` and `restart`
 * @property {() => void} [changed]
 * @property {() => void} decided
 * @property {(history: History) => Promise<Advice | null>} hint null if none can be had
 * @property {() => boolean} [isHintCostly]
 * @property {() => void} [giveUp]
 */

const AUTOMATIC_MOVE_MS = 80;
const LONGEST_FINISH_MS = 1400;

export class Table {
  /** @type {Game | null} */
  game = null;
  /** @type {Keeper | null} */
  keeper = null;
  /** The closing animation, once it has begun. @type {Promise<void> | null} */
  #finishing = null;
  /** Aborted when the game leaves the table. */
  #sitting = new AbortController();
  #hasExhibited = false;
  #board;
  #commentary;

  /** @param {HTMLElement} element @param {Variant} variant */
  constructor(element, variant) {
    this.element = element;
    this.variant = variant;
    this.clock = new Clock(find("#clock", element));
    this.#board = new Board(find("#board", element), shapeOf(variant));
    this.notices = new Notices(find("#notice", element), this.#board);
    this.hand = new Hand(this.#board, {
      position: () => (this.game && !this.#finishing ? this.game.position : null),
      play: (move, sent) => {
        this.act((game) => game.play(move));
        if (sent !== undefined) this.#showLanding(sent);
      },
      announce: (text) => this.#commentary.announce(text),
      explain: ({ text, meant = [], lit = [] }, near) => {
        this.#board.highlight({ meant, lit });
        this.notices.remarkNear(text, near === undefined ? near : this.#board.middleOf(near));
      },
    });
    this.#commentary = new Commentary(find("#voice", element), this.notices);
    this.keyboard = new Keyboard(this.#board, this.hand);
    new Pointer(this.#board, this.hand);
    find("#paused", element).addEventListener("close", () => {
      this.clock.suspend("paused", this.isPaused);
      element.classList.toggle("paused", this.isPaused);
    });
    const news = find("#news");
    const makeRoom = () => element.style.setProperty("--news", `${news.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(makeRoom)).observe(news);
    // Not on the way down: a touch that turns into a pinch is made to see the marks better.
    addEventListener("pointerup", () => this.#clearMarks(), true);
    addEventListener("keydown", () => this.#clearMarks(), true);
    followPreferences(() => {
      this.#board.restyle(preferences);
      afterPaint(this.notices.keepClear);
      find("[data-action=large-print]", element).setAttribute(
        "aria-pressed",
        String(preferences.largePrint),
      );
      if (this.game) this.#showRankSpan(this.game.position);
    });
  }

  /** @param {History} history @param {Keeper} keeper */
  open(history, keeper) {
    this.keeper = keeper;
    this.#finishing = null;
    this.#sitting.abort();
    this.#sitting = new AbortController();
    this.game = new Game(history, (step) => keeper.step?.(step));
    if (!history.line.length) this.game.playSafeMoves();
    this.#setShown(true);
    this.#commentary.reset();
    this.hand.letGo();
    this.#showRankSpan(this.game.position);
    this.#clearMarks();
    this.element.dispatchEvent(new Event("opened"));
    if (this.#hasExhibited) this.#board.show(viewOf(this.game.position), null);
    else this.#board.deal(viewOf(this.game.position));
    this.#update(this.game, history.line.length);
  }

  close() {
    this.game = this.keeper = null;
    this.#sitting.abort();
    this.#setShown(false);
    this.clock.stop();
    this.#commentary.reset();
    this.notices.stand("connection", "");
    for (const dialog of this.element.querySelectorAll("dialog")) dialog.close();
    this.element.dispatchEvent(new Event("closed"));
  }

  /**
   * Shows a position that is only to be looked at. A game opened later is not dealt anew.
   * @param {Position} position
   * @param {{moves: number, arrows: Arrow[], isAnimated: boolean}} how
   */
  exhibit(position, { moves, arrows, isAnimated }) {
    this.#setShown(true);
    this.hand.letGo();
    this.#showRankSpan(position);
    this.#board.show(viewOf(position), isAnimated ? new Map() : null);
    if (!this.#hasExhibited) for (const sprite of this.#board.sprites.values()) sprite.drawAfter(0);
    this.#hasExhibited = true;
    this.#board.arrows.show(arrows);
    afterPaint(this.notices.keepClear);
    this.keyboard.show(() => stopsOf(position));
    find("#move-count", this.element).textContent = String(moves);
  }

  /** To a screen reader. @param {string} text */
  announce(text) {
    this.#commentary.announce(text);
  }

  /** @param {string} id */
  openDialog(id) {
    /** @type {HTMLDialogElement} */ (find(`#${id}`, this.element)).showModal();
  }

  get isPaused() {
    return find("#paused", this.element).hasAttribute("open");
  }

  /** The dialog keeps all input from the table, and the styles hide the cards behind it. */
  pause() {
    if (!this.game || this.#finishing) return;
    this.clock.suspend("paused", true);
    this.element.classList.add("paused");
    this.openDialog("paused");
  }

  /** Does what the player asked, and shows it. @param {(game: Game) => void} action */
  act(action) {
    if (!this.game || this.#finishing) return;
    const from = this.game.history.line.length;
    action(this.game);
    this.#clearMarks();
    this.notices.dismiss();
    this.hand.letGo();
    this.#update(this.game, from);
  }

  /** @param {Face[]} shown */
  learn(shown) {
    if (!this.game || this.#finishing) return;
    const from = this.game.history.line.length;
    this.game.learn(shown);
    if (this.game.history.line.length !== from) this.hand.letGo();
    // The card is seen for a moment before it goes home by itself.
    this.#update(this.game, Math.max(0, from - 1));
  }

  /** Goes on from where the server says that the game is. @param {History} history */
  adopt(history) {
    if (!this.game) return;
    if (history.line.join() !== this.game.history.line.join()) {
      this.#finishing = null;
      this.hand.letGo();
    }
    this.game.adopt(history);
    if (!this.#finishing) this.#update(this.game, history.line.length);
  }

  /** Shows the end of a won game. @param {{line: string[], shown: Face[]}} [win] the server's account of it */
  async playOut(win) {
    if (this.game && win && !this.#finishing) {
      const { deck } = this.game.history.learn(win.shown).position;
      const { line } = this.game.history;
      const parting = win.line.findIndex((move, n) => move !== line[n]);
      this.#finish(new History(this.variant, deck, win.line), parting < 0 ? line.length : parting);
    }
    const { signal } = this.#sitting;
    await this.#finishing;
    if (signal.aborted) return;
    sound("win");
    await celebrate(this.#board, signal);
  }

  /** @param {Game} game @param {number} from the length of the line that is on the screen */
  #update(game, from) {
    const { history, finish } = game;
    this.keeper?.changed?.();
    this.element.dispatchEvent(new Event("changed"));
    if (finish) {
      this.#finish(
        new History(this.variant, game.position.deck, [...history.line, ...finish]),
        from,
      );
      this.keeper?.decided();
      return;
    }
    this.#draw(history, from, motion.paced(AUTOMATIC_MOVE_MS));
    afterPaint(() => {
      if (this.game !== game || this.#finishing) return;
      this.#commentary.follow(game.history);
      this.#enable({ undo: game.canUndo, redo: game.canRedo, hint: true });
    });
  }

  /** @param {History} history @param {number} from */
  #finish(history, from) {
    const count = Math.max(1, history.line.length - from);
    const pause = motion.paced(Math.min(AUTOMATIC_MOVE_MS, LONGEST_FINISH_MS / count));
    this.#draw(history, from, pause);
    this.#commentary.reset();
    this.#commentary.announce(say("won"));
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
    afterPaint(this.notices.keepClear);
  }

  /** The page gives the table the whole screen. @param {boolean} isShown */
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
    if (!span) return;
    find("#rank-span", this.element).textContent = span.join("→");
  }

  /** Not `disabled`, which would let a quick second tap through as a zoom. @param {Record<string, boolean>} actions */
  #enable(actions) {
    for (const [action, isOn] of Object.entries(actions)) {
      find(`[data-action=${action}]`, this.element).setAttribute("aria-disabled", String(!isOn));
    }
  }
}
