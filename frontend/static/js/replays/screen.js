/** Sets up what the replay and analysis pages share: the viewer, and practice from any position. */

/** @import { Advice } from "../hints/hints.js" */
import { History } from "../engine/history.js";
import { isWon } from "../engine/legality.js";
import { readVariant } from "../engine/variant.js";
import { guessed, hintOrGuess } from "../hints/hints.js";
import { reload, whenStale } from "../site/freshness.js";
import { find, formatTime, pageData, say } from "../site/text.js";
import { connectControls } from "../table/controls.js";
import { practise } from "../table/practice.js";
import { Table } from "../table/table.js";
import { connectPlayback } from "./controls.js";
import { Recording } from "./recording.js";
import { Viewer } from "./viewer.js";

const RESULT_MS = 6000;
// Browsers limit how often the address may change.
const SETTLED_MS = 400;

export class ReplayScreen {
  /** `hints` names the deal to the server. @type {{deck: string, steps: string[], back?: string, practise?: boolean, hints?: {run: string} | {deal: number}}} */
  given = pageData("recording");
  table = new Table(find("#table"), readVariant(pageData("rule-file")));
  recording = new Recording(this.table.variant, this.given);
  viewer = new Viewer(this.table, this.recording, () => this.#linkSoon());
  /** The step that the address names, as in `#42`. */
  linkedStep = /^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null;
  #linking = 0;
  #playingLabel = find("#board").getAttribute("aria-label") ?? "";

  /** @param {Record<string, () => void>} [actions] more for the buttons and keys */
  constructor(actions = {}) {
    connectControls(this.table);
    connectPlayback(this.viewer, { try: () => this.tryFromHere(), ...actions });
    const leave = find(".leave", this.table.element);
    leave.setAttribute("aria-label", say("leave"));
    if (this.given.back) leave.setAttribute("href", this.given.back);
    leave.addEventListener("click", (event) => {
      if (!this.table.game || this.given.practise) return;
      event.preventDefault();
      this.table.backend?.giveUp?.();
    });
    this.#setMode("watch");
    this.viewer.seek(this.linkedStep ?? 0);
    // A recording never changes, and a reload would lose the position in it.
    whenStale((cause) => cause === "player" && reload());
  }

  async tryFromHere() {
    const { table, viewer } = this;
    if (table.game || !viewer.canBeTried) return;
    const { recording, at } = viewer.playback;
    viewer.pause();
    this.#setMode("practice");
    scrollTo(0, 0);
    const history = new History(table.variant, recording.deck.split(" "), recording.lineAt(at));
    const ms = await practise(table, history, (now) => this.#hint(now));
    table.close();
    this.#setMode("watch");
    viewer.seek(at);
    find("[data-watch=try]").focus({ preventScroll: true });
    if (ms !== null)
      table.notices.remark(say("practice_won", { time: formatTime(ms, 2) }), RESULT_MS);
  }

  /** Puts the step in the address while the replay is paused partway, so that it can be linked to. */
  #linkSoon() {
    clearTimeout(this.#linking);
    this.#linking = setTimeout(() => {
      const { recording, at, isAtEnd } = this.viewer.playback;
      const isNamed = recording === this.recording && at > 0 && !isAtEnd && !this.viewer.isPlaying;
      history.replaceState(null, "", isNamed ? `#${at}` : location.pathname + location.search);
    }, SETTLED_MS);
  }

  /** @param {"watch" | "practice"} mode */
  #setMode(mode) {
    this.table.element.dataset.mode = mode;
    const label = mode === "watch" ? say("watched_cards") : this.#playingLabel;
    find("#board").setAttribute("aria-label", label);
  }

  /** Gets a hint from the server or, where that is not allowed, from the recorded win. @param {History} history @returns {Promise<Advice>} */
  async #hint(history) {
    if (this.given.hints) return hintOrGuess(this.given.hints, history);
    const { length, moments } = this.recording;
    const win = isWon(moments[length].position) ? this.recording.lineAt(length) : [];
    const move = history.line.every((made, n) => made === win[n]) && win[history.line.length];
    return move ? { verdict: "won", move, back_to: null } : guessed(history);
  }
}
