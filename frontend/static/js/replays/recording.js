/** A recorded game with every position precomputed, so that seeking is instant. */

/** @import { Position } from "../engine/position.js" */
/** @import { Variant } from "../engine/variant.js" */
import { deal } from "../engine/dealing.js";
import { play } from "../engine/legality.js";

/**
 * A position, and the line that led to it.
 * @typedef {object} Moment
 * @property {Position} position
 * @property {number} moves the length of the line
 * @property {string} move the last of the line
 * @property {Moment | null} before
 */

const STEADY_STEP_MS = 750;

/** @param {string} step */
export const isTakeBack = (step) => step === "undo" || step === "restart";

export class Recording {
  /** One for the deal, and one after each step. @type {Moment[]} */
  moments;

  /**
   * @param {Variant} variant
   * @param {{deck: string, steps: string[], times?: number[] | null, ms?: number | null}} game
   */
  constructor(variant, { deck, steps, times, ms }) {
    this.deck = deck;
    this.steps = steps;
    this.isTimed = Boolean(times);
    /** The clock at each moment. */
    this.times = [0, ...(times ?? steps.map((_, n) => (n + 1) * STEADY_STEP_MS))];
    /** A game that was given up goes on after its last step. */
    this.ms = Math.max(this.times[steps.length], (times && ms) || 0);
    const opening = { position: deal(variant, deck.split(" ")), moves: 0, move: "", before: null };
    this.moments = [opening];
    steps.forEach((move, n) => {
      const before = this.moments[n];
      if (move === "restart") this.moments.push(opening);
      else if (move === "undo") this.moments.push(before.before ?? opening);
      else {
        const position = play(before.position, move);
        this.moments.push({ position, moves: before.moves + 1, move, before });
      }
    });
  }

  get length() {
    return this.steps.length;
  }

  /** The moves in force after so many steps. @param {number} at */
  lineAt(at) {
    const line = [];
    for (let moment = this.moments[at]; moment.before; moment = moment.before)
      line.push(moment.move);
    return line.reverse();
  }

  /** How long the player looked at the position after so many steps. @param {number} at */
  thinkAt(at) {
    return (this.times[at + 1] ?? this.ms) - this.times[at];
  }

  /** A recording that follows this one up to `at`, and then makes other moves. @param {number} at @param {string[]} moves */
  branch(at, moves) {
    const steps = [...this.lineAt(at), ...moves];
    return new Recording(this.moments[0].position.variant, { deck: this.deck, steps });
  }
}
