/** Advances through a recording at its recorded pace. The caller supplies the time, and draws. */

/** @import { Recording } from "./recording.js" */

export const SPEEDS = [0.5, 1, 2, 4, 8];
export const LONG_PAUSE_MS = 2500;
// Automatic moves and grouped undos share one time, and are still shown one by one.
const BRIEFEST_STEP_MS = 90;

export class Playback {
  at = 0;
  /** The game's own clock. */
  ms = 0;
  speed = 1;
  skipsPauses = true;
  #sinceStep = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
  }

  get isAtEnd() {
    return this.at === this.recording.length;
  }

  /** @param {number} at */
  seek(at) {
    this.at = Math.max(0, Math.min(this.recording.length, at));
    this.ms = this.isAtEnd ? this.recording.ms : this.recording.times[this.at];
    this.#sinceStep = 0;
  }

  /** Advances the clock, and the position by at most one step. @param {number} elapsed in ms */
  pass(elapsed) {
    if (this.isAtEnd) return;
    const due = this.recording.times[this.at + 1];
    this.#sinceStep += elapsed * this.speed;
    this.ms = Math.min(this.recording.ms, this.ms + elapsed * this.speed);
    if (this.skipsPauses && this.#sinceStep >= LONG_PAUSE_MS) this.ms = Math.max(this.ms, due);
    if (this.ms < due || this.#sinceStep < BRIEFEST_STEP_MS) return;
    this.at += 1;
    this.#sinceStep = 0;
    if (this.isAtEnd) this.ms = this.recording.ms;
  }
}
