/** A table's connection to a run's socket. It numbers the moves, and resends them until they are stored. */

/** @import { Face } from "../engine/history.js" */
import { api, Refusal } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { load, save, watch } from "../net/storage.js";
import { deliver, leaveToTable } from "../site/delivery.js";
import { endOf, lineAfter, newOutboxKey, OUTBOX, Outbox, waitingSteps } from "./outbox.js";

/**
 * @typedef {{id: string, socket: string, title: string}} Run
 * @typedef {{unranked: string | null, void_reason: string}} Standing
 * @typedef {Standing & {status: "playing" | "won" | "given_up", ms: number, assisted: boolean}} State
 * @typedef {{ms: number, moves: number, rank: number | null, unranked: string | null, line: string[], shown: Face[]}} Win
 *
 * @typedef {object} Listener
 * @property {(state: State) => void} state `position` follows
 * @property {(line: string[], seen: Face[]) => void} position with the moves that any tab has waiting
 * @property {(shown: Face[]) => void} shown
 * @property {(standing: Standing) => void} standing
 * @property {(win: Win) => void} won
 * @property {() => void} givingUp asked for in any tab, and not yet stored
 * @property {() => void} overtaken moves made here did not follow from where the run is
 * @property {(refusal: Refusal) => void} refused the socket will not open for this browser
 * @property {(isConnected: boolean) => void} connection
 */

export class RunLink {
  /** Whether the waiting moves would outlast the page. */
  isDurable = true;
  #epoch = 0;
  #isGreeted = false;
  #hasBeenGreeted = false;
  #isConfirmed = false;
  #isGivingUp = false;
  #isAskingWhy = false;
  /** Another tab's moves may have been stored since the last `state` was made. */
  #isBehind = false;
  /** The last move was another tab's, and that tab plays the automatic moves after it. */
  #isFollowing = false;
  /** Where this tab's waiting steps are stored, while it has any. @type {string | null} */
  #key = null;
  /** Keys of queues that the server may have rejected. Their steps are not adopted again. @type {Set<string>} */
  #doubted = new Set();
  /** @type {Map<number, Face>} */
  #seen = new Map();
  /** @type {((hint: any) => void) | null} */
  #onHint = null;
  #closing = new AbortController();
  #outbox = new Outbox();
  #run;
  #listener;
  #socket;

  /** @param {Run} run @param {Listener} listener */
  constructor(run, listener) {
    this.#run = run;
    this.#listener = listener;
    this.#socket = new Socket(
      run.socket,
      (message) => this.#receive(message),
      () => this.#noteDrop(),
    );
    const { signal } = this.#closing;
    leaveToTable((key) => key === this.#key, signal);
    watch(OUTBOX + run.id, (key) => key !== this.#key && this.#catchUp(!load(key)), signal);
    // A locked phone stops the page's clock and its connection, and it misses other tabs' moves.
    document.addEventListener("visibilitychange", () => document.hidden || this.#catchUp(true), {
      signal,
    });
  }

  get isConnected() {
    return this.#isGreeted;
  }

  /** @param {string} step a move, `undo` or `restart` */
  send(step) {
    this.#isFollowing = false;
    this.#transmitAfter(this.#outbox.add(step) - 1);
    this.#store();
  }

  /** @returns {Promise<any>} the `hint` message, or null without a connection */
  async hint() {
    if (!this.#isGreeted) return null;
    this.#socket.send({ type: "hint", language: document.documentElement.lang });
    return new Promise((resolve) => {
      this.#onHint = resolve;
    });
  }

  giveUp() {
    this.#isGivingUp = true;
    this.#store();
    if (this.#isGreeted) this.#socket.send({ type: "give_up" });
    this.#listener.givingUp();
  }

  /** Closes the socket. `delivery.js` sends any steps that are still waiting. */
  close() {
    this.#closing.abort();
    this.#onHint?.(null);
    this.#socket.close();
    this.#handOver();
  }

  /** @param {number} seq */
  #transmitAfter(seq) {
    const { seq: stored, pending } = this.#outbox;
    if (!this.#isGreeted) return;
    for (let n = Math.max(0, seq - stored); n < pending.length; n++) {
      const move = { type: "move", seq: stored + n + 1, move: pending[n], epoch: this.#epoch };
      this.#socket.send(move);
    }
  }

  /** Stores what is waiting, so that closing the page during an outage loses nothing. */
  #store() {
    if (this.#outbox.pending.length || this.#isGivingUp) {
      this.#key ??= newOutboxKey(this.#run.id);
      const { title } = this.#run;
      const about = { seen: [...this.#seen.values()], isGivingUp: this.#isGivingUp, title };
      this.isDurable = save(this.#key, { ...this.#outbox, ...about });
    } else if (this.#key) {
      save(this.#key, undefined);
      this.#key = null;
    }
  }

  /** Leaves the stored steps to `delivery.js`, which tells the player if the server refuses them. */
  #handOver() {
    if (!this.#key) return;
    this.#key = null;
    deliver();
  }

  /** @param {boolean} mayBeStored whether the server may have moves that are in no outbox */
  #catchUp(mayBeStored) {
    if (this.#hasBeenGreeted && this.#followOtherTabs()) this.#showPosition();
    if (!mayBeStored) return;
    if (this.#isGreeted) this.#socket.send({ type: "sync" });
    else this.#isBehind = true;
  }

  /** Adopts the moves that other tabs have waiting. Returns whether there were any. */
  #followOtherTabs() {
    const [outbox, end] = [this.#outbox, endOf(this.#outbox)];
    const others = waitingSteps(this.#run.id).filter(({ key }) => key !== this.#key);
    for (const { key, queue } of others) {
      if (queue.seq > outbox.seq) this.#reconcile(queue);
      if (!this.#doubted.has(key)) outbox.extendBy(queue);
      this.#learn(queue.seen ?? []);
    }
    const hasMoved = endOf(outbox) !== end;
    this.#isFollowing ||= hasMoved;
    this.#transmitAfter(Math.min(end, endOf(outbox)));
    if (!this.#isGivingUp && others.some(({ queue }) => queue.isGivingUp)) this.giveUp();
    return hasMoved;
  }

  /** @param {{seq: number, line: string[]}} stored */
  #reconcile(stored) {
    if (this.#outbox.reconcile(stored)) return;
    this.#handOver();
    this.#listener.overtaken();
  }

  /** @param {Face[]} faces */
  #learn(faces) {
    for (const face of faces) this.#seen.set(face.at, face);
  }

  #showPosition() {
    if (this.#closing.signal.aborted) return;
    const { line, pending } = this.#outbox;
    this.#listener.position(lineAfter(line, pending), [...this.#seen.values()]);
  }

  #reportConnected() {
    if (!this.#isConfirmed) this.#listener.connection(true);
    this.#isConfirmed = true;
  }

  #noteDrop() {
    const wasRefused = !this.#isGreeted;
    this.#isGreeted = this.#isConfirmed = false;
    this.#onHint?.(null);
    this.#listener.connection(false);
    if (wasRefused && navigator.onLine) this.#askWhy();
  }

  /** Asks the API why the socket did not open. A script cannot tell a refusal from an outage. */
  async #askWhy() {
    if (this.#isAskingWhy) return;
    this.#isAskingWhy = true;
    const path = `me/runs/${this.#run.id}${new URL(this.#run.socket, location.href).search}`;
    const answer = await api("GET", path, undefined, { player: "" }).catch((error) => error);
    this.#isAskingWhy = false;
    const isFinal = answer instanceof Refusal && [403, 404, 409].includes(answer.status);
    if (isFinal && !this.#isGreeted && !this.#closing.signal.aborted)
      this.#listener.refused(answer);
  }

  /** @param {any} message */
  #receive(message) {
    const outbox = this.#outbox;
    if (message.type === "ack") {
      outbox.acknowledge(message.seq);
      this.#learn(message.shown);
      if (this.#key) this.#store();
      this.#reportConnected();
      if (message.shown.length && this.#isFollowing) this.#showPosition();
      else if (message.shown.length) this.#listener.shown(message.shown);
    } else if (message.type === "reject") {
      for (const { key } of waitingSteps(this.#run.id)) this.#doubted.add(key);
      outbox.pending = [];
      this.#handOver();
      this.#listener.overtaken();
    } else if (message.type === "hint" || message.type === "error") {
      this.#onHint?.(message.type === "hint" ? message : null);
    } else if (message.type === "state") {
      this.#takeState(message);
    } else if (message.type === "countdown") {
      // The connection may die silently during the wait.
      const check = () =>
        this.#isGreeted || this.#closing.signal.aborted || this.#socket.expectAnswer();
      setTimeout(check, message.ms);
    } else if (message.type === "standing") {
      this.#listener.standing(message);
    } else if (message.type === "won") {
      // A quick player can move once more before hearing that the game was decided.
      outbox.pending = [];
      this.#isGivingUp = false;
      this.#store();
      this.#listener.won(message);
    }
    const isWaiting = outbox.pending.length || this.#isGivingUp;
    if (isWaiting && !this.#closing.signal.aborted) this.#socket.expectAnswer();
  }

  /** @param {State & {seq: number, epoch: number, line: string[], seen: Face[]}} state */
  #takeState(state) {
    const outbox = this.#outbox;
    const [isNew, isPlaying] = [!this.#isGreeted, state.status === "playing"];
    // Ignore a state that was sent before another tab's moves were stored.
    const isOld = !isNew && state.seq < outbox.seq && isPlaying && state.epoch === this.#epoch;
    const mustResend = isNew || state.epoch !== this.#epoch;
    if (!isOld) this.#reconcile(state);
    this.#learn(state.seen);
    this.#epoch = state.epoch;
    this.#isGreeted = this.#hasBeenGreeted = true;
    this.#isGivingUp &&= isPlaying;
    if (this.#key) this.#store();
    if (isPlaying) {
      if (mustResend) this.#transmitAfter(outbox.seq);
      if (mustResend && this.#isGivingUp) this.giveUp();
      this.#followOtherTabs();
      if (this.#isBehind) this.#socket.send({ type: "sync" });
      this.#isBehind = false;
    }
    // A server that cannot write still sends a state, so with moves waiting only an `ack` counts.
    if (!outbox.pending.length) this.#reportConnected();
    this.#listener.state(state);
    this.#showPosition();
  }
}
