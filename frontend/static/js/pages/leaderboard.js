/** The live leaderboard beside the start and win screens. */

import { api } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { find, formatTime, say } from "../play/text.js";

/**
 * @typedef {{rank: number, name: string, ms: number, moves: number, assisted: boolean, run: string}} Entry
 * @typedef {{total: number, entries: Entry[]}} Top
 */

const LIVE_ENTRIES = 20;
const LONGEST_REFRESH_DELAY_MS = 1500;

export class Leaderboard {
  /** @type {Top} */
  #top = { total: 0, entries: [] };
  /** @type {Entry | null} */
  #me = null;
  /** @type {Entry[]} */
  #around = [];
  /** @type {Set<string> | null} */
  #shownRuns = null;
  /** @type {Socket | null} */
  #socket = null;
  #refreshing = 0;
  #element;
  #path;
  #onOwnPlace;

  /** @param {HTMLElement} element @param {string} path `game/date` @param {(rank: number, total: number) => void} onOwnPlace */
  constructor(element, path, onOwnPlace) {
    this.#element = element;
    this.#path = `leaderboards/${path}`;
    this.#onOwnPlace = onOwnPlace;
  }

  watch() {
    this.refresh();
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

  async refresh() {
    clearTimeout(this.#refreshing);
    this.#refreshing = 0;
    try {
      const { me, around, ...top } = await api("GET", `${this.#path}?limit=${LIVE_ENTRIES}`);
      [this.#top, this.#me, this.#around] = [top, me, around];
      this.#render();
    } catch {
      if (this.#socket) this.#refreshSoon();
    }
  }

  #refreshSoon() {
    const delay = (0.3 + 0.7 * Math.random()) * LONGEST_REFRESH_DELAY_MS;
    this.#refreshing ||= setTimeout(() => this.refresh(), delay);
  }

  /** Everyone gets the same top, so a viewer further down asks for their own place. @param {Top} top */
  #takeBroadcast(top) {
    this.#element.classList.add("live");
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
    find("tbody", this.#element).replaceChildren(...rows);
    find("table", this.#element).hidden = !total;
    find(".empty", this.#element).hidden = total > 0;
    find(".total", this.#element).textContent = total
      ? say(total > 1 ? "winners" : "winner", { total })
      : "";
    if (this.#me) this.#onOwnPlace(this.#me.rank, Math.max(total, this.#me.rank));
  }

  /** @param {Entry} entry @param {boolean} isAfterGap */
  #row(entry, isAfterGap) {
    const row = document.createElement("tr");
    for (const text of [entry.rank, entry.name, formatTime(entry.ms, 2), entry.moves]) {
      row.insertCell().textContent = String(text);
    }
    const isMe = entry.run === this.#me?.run;
    for (const tag of [isMe && "you", entry.assisted && "assisted"]) {
      if (!tag) continue;
      row.cells[1].append(
        " ",
        Object.assign(document.createElement("small"), { textContent: say(tag) }),
      );
    }
    row.classList.toggle("me", isMe);
    row.classList.toggle("after-gap", isAfterGap);
    row.classList.toggle("new", this.#shownRuns?.has(entry.run) === false);
    return row;
  }
}
