/** The steps that the server has not acknowledged, and the line that they follow. */

/** @typedef {{seq: number, line: string[], pending: string[]}} Queue */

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
   * Takes the server's word for where the run is. Waiting steps are kept if they still follow
   * from there; returns false if some had to go, because the run went on in another tab.
   * @param {{seq: number, line: string[]}} state
   */
  reconcile({ seq, line }) {
    const stored = seq - this.seq;
    const isOurs =
      stored >= 0 && lineAfter(this.line, this.pending.slice(0, stored)).join() === line.join();
    const keptAll = isOurs || !this.pending.length;
    this.pending = isOurs ? this.pending.slice(stored) : [];
    this.seq = seq;
    this.line = line;
    return keptAll;
  }
}
