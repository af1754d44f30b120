/** Follows a room or a tournament over its socket, and tracks the server's clock. */

import { Socket } from "./socket.js";

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} news
 * @property {() => void} gone
 * @property {() => void} cutOff the connection has been down long enough to mention
 */

const PING_MS = 10_000;
const QUIET_OUTAGE_MS = 1500;

export class LiveLink {
  isCutOff = false;
  /** @type {Socket | null} */
  #socket = null;
  #serverAhead = -Infinity;
  #outage = 0;
  #path;
  #listener;

  /** @param {{socket: string, now: string}} opened @param {Listener} listener */
  constructor(opened, listener) {
    this.#path = opened.socket;
    this.#listener = listener;
    this.#setClock(opened);
    this.connect();
    setInterval(() => this.#socket?.send({ type: "ping" }), PING_MS);
    // A phone that was locked has lost both its connection and its clock.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("pagehide", () => this.#socket?.close());
  }

  /** Opens a new socket, so that the server sees the browser's present player. */
  connect() {
    this.#socket?.close();
    this.#socket = new Socket(
      this.#path,
      (message) => this.#receive(message),
      () => this.#noteDrop(),
    );
  }

  /** The time left by the server's clock. The device's clock may be wrong. @param {string} moment */
  msUntil(moment) {
    return Date.parse(moment) - performance.now() - this.#serverAhead;
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "gone") {
      this.#socket?.close();
      this.#listener.gone();
    } else if (message.type !== "pong") {
      if (message.now) this.#setClock(message);
      clearTimeout(this.#outage);
      [this.#outage, this.isCutOff] = [0, false];
      this.#listener.news(message);
    }
  }

  #noteDrop() {
    this.#outage ||= setTimeout(() => {
      this.isCutOff = true;
      this.#listener.cutOff();
    }, QUIET_OUTAGE_MS);
  }

  /** Estimates the server's clock. Timestamps arrive late, so the largest offset is the best estimate. @param {{now: string}} news */
  #setClock({ now }) {
    this.#serverAhead = Math.max(this.#serverAhead, Date.parse(now) - performance.now());
  }
}
