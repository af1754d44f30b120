/** How fast the cards move. */

const FLIGHT_MS = 190;
const SLOWDOWN = 3.5;

export const motion = {
  isSlow: false,

  /** A duration at the player's pace. @param {number} ms */
  paced(ms) {
    return this.isSlow ? ms * SLOWDOWN : ms;
  },

  get flightMs() {
    return this.paced(FLIGHT_MS);
  },
};
