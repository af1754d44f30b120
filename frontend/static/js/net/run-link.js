/** A run's line to the referee: numbers the moves, and resends them until they are stored. */

import { lineAfter, Outbox } from "./outbox.js";
import { Socket } from "./socket.js";
import { load, save } from "./storage.js";

/**
 * @typedef {{at: number, card: string}} Face
 * @typedef {{status: "playing" | "won" | "given_up", ms: number, assisted: boolean, line: string[], seen: Face[]}} State
 * @typedef {{ms: number, moves: number, rank: number | null, unranked: string | null, line: string[], shown: Face[]}} Win
 *
 * @typedef {object} Listener
 * @property {(state: State) => void} state its line includes the moves still on their way
 * @property {(shown: Face[]) => void} shown
 * @property {(win: Win) => void} won
 * @property {() => void} overtaken moves made here were dropped
 * @property {(isConnected: boolean) => void} connection
 */

export class RunLink {
  #epoch = 0;
  #isGreeted = false;
  #isSound = false;
  #isGivingUp = false;
  /** @type {((hint: any) => void) | null} */
  #onHint = null;
  #closing = new AbortController();
  #listener;
  #key;
  #outbox;
  #socket;
  #tabs;

  /** @param {{id: string, socket: string}} run @param {Listener} listener */
  constructor(run, listener) {
    this.#listener = listener;
    this.#key = `outbox.${run.id}`;
    this.#outbox = new Outbox(load(this.#key));
    this.#socket = new Socket(
      run.socket,
      (message) => this.#receive(message),
      () => {
        this.#isGreeted = this.#isSound = false;
        this.#onHint?.(null);
        listener.connection(false);
      },
    );
    this.#tabs = new BroadcastChannel(this.#key);
    this.#tabs.onmessage = () => this.#sync();
    // A locked phone stops both the page's clock and its connection.
    document.addEventListener("visibilitychange", () => this.#sync(), this.#closing);
  }

  /** @param {string} step a move, `undo` or `restart` */
  send(step) {
    this.#transmit(this.#outbox.add(step), step);
    this.#keep();
  }

  /** @returns {Promise<any>} the `hint` message, or null without a connection */
  async hint() {
    if (!this.#isGreeted) return null;
    this.#socket.send({ type: "hint" });
    return new Promise((resolve) => {
      this.#onHint = resolve;
    });
  }

  giveUp() {
    this.#isGivingUp = true;
    if (this.#isGreeted) this.#socket.send({ type: "give_up" });
  }

  close() {
    this.#closing.abort();
    this.#onHint?.(null);
    this.#socket.close();
    this.#tabs.postMessage(null);
    this.#tabs.close();
  }

  /** @param {number} seq @param {string} move */
  #transmit(seq, move) {
    if (this.#isGreeted) this.#socket.send({ type: "move", seq, move, epoch: this.#epoch });
  }

  #reportMended() {
    if (!this.#isSound) this.#listener.connection(true);
    this.#isSound = true;
  }

  #sync() {
    if (this.#isGreeted && !document.hidden) this.#socket.send({ type: "sync" });
  }

  /** So that closing the page during an outage loses no move. */
  #keep() {
    save(this.#key, this.#outbox.pending.length ? this.#outbox : undefined);
  }

  /** @param {any} message */
  #receive(message) {
    const outbox = this.#outbox;
    if (message.type === "ack") {
      outbox.acknowledge(message.seq);
      this.#keep();
      this.#reportMended();
      if (message.shown.length) this.#listener.shown(message.shown);
      if (!outbox.pending.length) this.#tabs.postMessage(null);
    } else if (message.type === "reject") {
      outbox.pending = [];
      this.#keep();
      this.#listener.overtaken();
    } else if (message.type === "hint" || message.type === "error") {
      this.#onHint?.(message.type === "hint" ? message : null);
    } else if (message.type === "state") {
      this.#takeState(message);
    } else if (message.type === "won") {
      outbox.pending = [];
      this.#keep();
      this.#listener.won(message);
    }
    if (outbox.pending.length && !this.#closing.signal.aborted) this.#socket.expectAnswer();
  }

  /** @param {State & {seq: number, epoch: number}} state */
  #takeState(state) {
    const outbox = this.#outbox;
    const wasWaiting = outbox.pending.length > 0;
    const mustResend = !this.#isGreeted || state.epoch !== this.#epoch;
    if (state.status !== "playing") outbox.pending = [];
    if (!outbox.reconcile(state)) this.#listener.overtaken();
    if (wasWaiting) this.#keep();
    this.#epoch = state.epoch;
    this.#isGreeted = true;
    if (mustResend) {
      for (const [n, step] of outbox.pending.entries()) this.#transmit(outbox.seq + n + 1, step);
      if (this.#isGivingUp && state.status === "playing") this.giveUp();
    }
    // A server that can read and not write greets as usual, so only a stored move is proof.
    if (!outbox.pending.length) this.#reportMended();
    this.#listener.state({ ...state, line: lineAfter(state.line, outbox.pending) });
  }
}
