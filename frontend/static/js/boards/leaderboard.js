/** The live leaderboard beside the start and win screens. */

import { api } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { element, find, formatTime, say } from "../site/text.js";
import { preservingFocus } from "./live-parts.js";
import { throttleRefresh } from "./throttle.js";

/**
 * @typedef {{rank: number, name: string, ms: number, moves: number, assisted: boolean, verified: boolean, run: string}} Entry
 * @typedef {{total: number, entries: Entry[]}} Top
 */

const LIVE_ENTRIES = 20;

export class Leaderboard {
  /** @type {Top} */
  #top = { total: 0, entries: [] };
  /** @type {Entry | null} */
  #me = null;
  /** The viewer's win, if they are hidden from public boards. @type {Entry | null} */
  #unlisted = null;
  /** @type {string | null} */
  #voidReason = null;
  /** @type {Entry[]} */
  #around = [];
  /** @type {Set<string> | null} */
  #shownRuns = null;
  /** @type {Socket | null} */
  #socket = null;
  #refreshSoon = throttleRefresh(async () => this.#socket && this.#fetchOwnPlace());
  #element;
  #path;
  #onOwnPlace;
  #onInvalidated;

  /**
   * @param {HTMLElement} element @param {string} path `game/date`
   * @param {(rank: number, total: number, entry: Entry) => void} onOwnPlace
   * @param {() => void} onInvalidated the viewer has lost their place, or the day was voided or restored
   */
  constructor(element, path, onOwnPlace, onInvalidated) {
    this.#onInvalidated = onInvalidated;
    this.#element = element;
    this.#path = `leaderboards/${path}`;
    this.#onOwnPlace = onOwnPlace;
  }

  /** @param {boolean} hasOnlyTop no own place and no void, so the socket brings all there is */
  watch(hasOnlyTop = false) {
    if (!hasOnlyTop) this.refresh();
    this.#socket ??= new Socket(
      `/ws/${this.#path}`,
      (top) => this.#takeBroadcast(top),
      () => this.#element.classList.remove("live"),
    );
  }

  stop() {
    this.#socket?.close();
    this.#socket = null;
  }

  refresh() {
    return this.#fetchOwnPlace().catch(this.#refreshSoon);
  }

  async #fetchOwnPlace() {
    const board = await api("GET", `${this.#path}?limit=${LIVE_ENTRIES}`);
    const hasLostPlace = (this.#me ?? this.#unlisted) && !(board.me ?? board.unlisted);
    if (hasLostPlace || (board.void_reason || "") !== (this.#voidReason || ""))
      this.#onInvalidated();
    [this.#top, this.#me, this.#around] = [board, board.me, board.around];
    [this.#unlisted, this.#voidReason] = [board.unlisted, board.void_reason];
    this.#render();
  }

  /** The socket sends only the top entries, so a viewer further down fetches their own place. @param {Top} top */
  #takeBroadcast(top) {
    this.#element.classList.add("live");
    // A board that empties, or fills again, may have been voided or restored.
    const hasFlipped = top.total ? this.#voidReason !== null : this.#top.total > 0;
    if (hasFlipped || this.#unlisted) this.#refreshSoon();
    this.#top = top;
    const me = top.entries.find(({ run }) => run === this.#me?.run);
    if (me) this.#me = me;
    if (this.#me && (!me || me.rank > LIVE_ENTRIES - 2)) this.#refreshSoon();
    else this.#around = [];
    this.#render();
  }

  #render() {
    const { total, entries } = this.#top;
    const inTop = new Set(entries.map(({ run }) => run));
    const below = this.#around.filter(({ run, rank }) => rank > entries.length && !inTop.has(run));
    const shown = [...entries, ...below];
    const rows = shown.map((entry, n) =>
      this.#row(entry, n > 0 && entry.rank > shown[n - 1].rank + 1),
    );
    this.#shownRuns = new Set(shown.map(({ run }) => run));
    const body = find("tbody", this.#element);
    preservingFocus(body, () => body.replaceChildren(...rows));
    find("table", this.#element).hidden = !total;
    find(".total", this.#element).textContent = total
      ? say(total > 1 ? "winners" : "winner", { total })
      : "";
    this.#renderNotes();
    this.#element.hidden = !total && !this.#unlisted && !this.#voidReason;
    // The choice of ghosts follows this.
    this.#element.dataset.total = String(total);
    this.#element.dispatchEvent(new Event("counted"));
    const own = this.#me ?? this.#unlisted;
    if (own) this.#onOwnPlace(own.rank, Math.max(this.#me ? total : total + 1, own.rank), own);
  }

  #renderNotes() {
    const [own, reason] = [this.#unlisted, this.#voidReason];
    Object.assign(find(".empty", this.#element), {
      hidden: !reason,
      textContent: reason && say("board_voided", { reason }),
    });
    Object.assign(find(".unlisted", this.#element), {
      hidden: !own,
      textContent: own && say("board_hidden", { time: formatTime(own.ms, 2), rank: own.rank }),
    });
  }

  /** @param {Entry} entry @param {boolean} isAfterGap */
  #row(entry, isAfterGap) {
    const row = document.createElement("tr");
    const { replay = "", profile = "", replayTitle: title } = this.#element.dataset;
    const link = Object.assign(element("a", entry.name), {
      href: profile.replace("NAME", encodeURIComponent(entry.name)),
    });
    const time = Object.assign(element("a", formatTime(entry.ms, 2)), {
      href: replay.replace("KEY", entry.run),
      className: "to-replay",
      title,
    });
    const rank = element("span", String(entry.rank));
    for (const content of [rank, link, time, String(entry.moves)]) {
      row.insertCell().append(content);
    }
    row.dataset.rank = String(entry.rank);
    if (entry.verified) {
      const { content } = /** @type {HTMLTemplateElement} */ (find("template", this.#element));
      row.cells[1].append(" ", content.cloneNode(true));
    }
    const isMe = entry.run === this.#me?.run;
    for (const tag of [isMe && "you", entry.assisted && "assisted"]) {
      if (tag) row.cells[1].append(" ", element("small", say(tag)));
    }
    row.classList.toggle("me", isMe);
    row.classList.toggle("after-gap", isAfterGap);
    row.classList.toggle("new", this.#shownRuns?.has(entry.run) === false);
    return row;
  }
}
