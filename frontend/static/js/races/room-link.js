/** Connects to a room's socket, and tracks the server's clock. See `docs/programmers/sockets.md`. */

import { Socket } from "../net/socket.js";

/**
 * @typedef {{name: string, is_me: boolean, is_host: boolean, is_present: boolean, is_ready: boolean, wins: number}} RoomPlayer
 * @typedef {{name: string, rating: number}} RoomBot
 *
 * @typedef {object} Racer
 * @property {string} name
 * @property {boolean} is_me
 * @property {boolean} is_bot
 * @property {boolean} is_present
 * @property {string} run
 * @property {"playing" | "won" | "held" | "given_up" | "timed_out"} status
 * @property {number} progress
 * @property {number | null} place
 * @property {number | null} ms
 * @property {number | null} moves
 *
 * @typedef {object} Race
 * @property {string} game
 * @property {number} starters
 * @property {boolean} has_winner
 * @property {string} starts_at
 * @property {string} closes_at
 * @property {string | null} ended_at
 * @property {Racer[]} racers
 * @property {string | null} socket
 * @property {boolean} may_call_time
 * @property {boolean} may_see_cards
 *
 * @typedef {{id: string, game: string, socket: string, now: string, players: RoomPlayer[], bot: RoomBot | null, may_start: boolean, race: Race | null}} Room
 *
 * @typedef {object} Listener
 * @property {(room: Room) => void} room
 * @property {() => void} gone
 * @property {(isConnected: boolean) => void} connection
 */

const PING_MS = 10_000;

export class RoomLink {
  /** @type {Socket | null} */
  #socket = null;
  #serverAhead = -Infinity;
  #path;
  #listener;

  /** @param {Room} room @param {Listener} listener */
  constructor(room, listener) {
    this.#path = room.socket;
    this.#listener = listener;
    this.#setClock(room);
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
      () => this.#listener.connection(false),
    );
  }

  /** The time left by the server's clock. The device's clock may be wrong. @param {string} moment */
  msUntil(moment) {
    return Date.parse(moment) - performance.now() - this.#serverAhead;
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "room") {
      this.#setClock(message);
      this.#listener.connection(true);
      this.#listener.room(message);
    } else if (message.type === "gone") {
      this.#socket?.close();
      this.#listener.gone();
    }
  }

  /** Estimates the server's clock. Timestamps arrive late, so the largest offset is the best estimate. @param {Room} room */
  #setClock({ now }) {
    this.#serverAhead = Math.max(this.#serverAhead, Date.parse(now) - performance.now());
  }
}
