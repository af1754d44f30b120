/** The timing of animations: their speed, and work that waits until they have started. */

const FLIGHT_MS = 190;
const SLOWDOWN = 3.5;

export const reducedMotion = matchMedia("(prefers-reduced-motion)");

export const motion = {
  isSlow: false,

  /** Lengthens a duration if the player has chosen slower motion. @param {number} ms */
  paced(ms) {
    return this.isSlow ? ms * SLOWDOWN : ms;
  },

  get flightMs() {
    return this.paced(FLIGHT_MS);
  },
};

/** @type {Set<() => void>} */
const waiting = new Set();

function runWaiting() {
  const actions = [...waiting];
  waiting.clear();
  for (const action of actions) action();
}

/** Runs the action once after the next paint, so that it cannot delay the start of an animation. @param {() => void} action */
export function afterPaint(action) {
  if (!waiting.size) requestAnimationFrame(() => setTimeout(runWaiting));
  waiting.add(action);
}
