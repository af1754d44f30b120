/**
 * The steps of runs that the server has not acknowledged. Each tab stores its own under a key that
 * only it writes, so tabs need no lock. Any page may deliver and remove them: see `site/delivery.js`.
 */

/** @import { Face } from "../engine/history.js" */
import { entries, randomKey } from "../net/storage.js";

/**
 * @typedef {{seq: number, line: string[], pending: string[]}} Queue `pending` follows the stored step `seq`, which left `line`
 * @typedef {Queue & {seen?: Face[], isGivingUp?: boolean, title?: string, isTold?: boolean}} Stored
 */

export const OUTBOX = "outbox.";

/** @param {string} run */
export const newOutboxKey = (run) => `${OUTBOX}${run}.${randomKey()}`;

/** The stored queues of all tabs, for one run or for every run. @returns {{key: string, run: string, queue: Stored}[]} */
export const waitingSteps = (run = "") =>
  entries(OUTBOX + run)
    .filter(([, queue]) => Array.isArray(queue.pending) && Array.isArray(queue.line))
    .map(([key, queue]) => ({ key, run: key.split(".")[1], queue }));

/** The `seq` of the last waiting step. @param {Queue} queue */
export const endOf = ({ seq, pending }) => seq + pending.length;

/** @param {readonly string[]} line @param {readonly string[]} steps moves, `undo` and `restart` */
export function lineAfter(line, steps) {
  const after = [...line];
  for (const step of steps) {
    if (step === "restart") after.length = 0;
    else if (step === "undo") after.pop();
    else after.push(step);
  }
  return after;
}

/** Whether the queue's step `seq` leaves that line. @param {Queue} queue @param {number} seq @param {string[]} line */
const passesThrough = (queue, seq, line) =>
  seq >= queue.seq &&
  lineAfter(queue.line, queue.pending.slice(0, seq - queue.seq)).join() === line.join();

/** One tab's queue. */
export class Outbox {
  /** @param {Queue} [queue] */
  constructor({ seq, line, pending } = { seq: 0, line: [], pending: [] }) {
    this.seq = seq;
    this.line = line;
    this.pending = pending;
  }

  /** Returns the step's `seq`. @param {string} step */
  add(step) {
    return this.seq + this.pending.push(step);
  }

  /** @param {number} seq */
  acknowledge(seq) {
    if (seq <= this.seq) return;
    this.line = lineAfter(this.line, this.pending.splice(0, seq - this.seq));
    this.seq = seq;
  }

  /**
   * Moves the queue to the server's state. Waiting steps stay if they still follow from it.
   * Returns false if some were dropped, because the run continued in another tab.
   * @param {{seq: number, line: string[]}} state
   */
  reconcile({ seq, line }) {
    const isOurs = passesThrough(this, seq, line);
    const isIntact = isOurs || !this.pending.length;
    this.pending = isOurs ? this.pending.slice(seq - this.seq) : [];
    this.seq = seq;
    this.line = line;
    return isIntact;
  }

  /** Appends the steps by which another tab's queue continues this one. @param {Queue} other */
  extendBy(other) {
    const end = endOf(this);
    if (!passesThrough(other, end, lineAfter(this.line, this.pending))) return;
    this.pending.push(...other.pending.slice(end - other.seq));
  }
}
