/** Keeps a tournament's latest state, and calls for a redraw on news and at each second. */

/** @import { Progress, Tournament } from "./phase.js" */
import { LiveLink } from "../net/live-link.js";
import { phaseOf, untilTick } from "./phase.js";

export class Following {
  /** @type {Progress | null} */
  #progress = null;
  #tick = 0;
  #draw;

  /** @param {Tournament} opened @param {() => void} draw @param {string} [query] */
  constructor(opened, draw, query = "") {
    this.tournament = opened;
    this.#draw = draw;
    this.link = new LiveLink(
      { socket: opened.socket + query, now: opened.now },
      {
        news: (news) => (news.type === "progress" ? this.#takeProgress(news) : this.take(news)),
        gone: () => location.reload(),
        cutOff: () => this.redraw(),
      },
    );
  }

  get phase() {
    return phaseOf(this.tournament, (moment) => this.link.msUntil(moment));
  }

  /** Of the open round, once the server has sent any. */
  get progress() {
    const { name, round } = this.phase;
    const isOpen = name === "open" || name === "closing";
    return isOpen && this.#progress?.round === round?.number ? this.#progress : null;
  }

  /** Takes it from the socket or from a request's answer, which may cross. @param {Tournament} news */
  take(news) {
    if (news.version >= this.tournament.version) this.tournament = news;
    this.redraw();
  }

  redraw() {
    clearTimeout(this.#tick);
    this.#tick = setTimeout(() => this.redraw(), untilTick(this.phase));
    this.#draw();
  }

  /** @param {Progress} progress */
  #takeProgress(progress) {
    this.#progress = progress;
    this.redraw();
  }
}
