/** Finds an empty area of the board, where a notice covers no card. */

/** @import { Point } from "./arrangement.js" */
/** @import { Box } from "./placement.js" */
import { clamp } from "./card-index.js";

const CLEARANCE = 5;

/** @param {Box} box @param {Box[]} taken @param {{width: number, height: number}} room */
export function isFree({ x, y, width, height }, taken, room) {
  if (x < 0 || y < 0 || x + width > room.width || y + height > room.height) return false;
  return taken.every(
    (other) =>
      x >= other.x + other.width ||
      other.x >= x + width ||
      y >= other.y + other.height ||
      other.y >= y + height,
  );
}

/**
 * The free box of this size that is nearest to a point, if there is one.
 * @param {{width: number, height: number}} size
 * @param {Point} near
 * @param {Box[]} taken
 * @param {{width: number, height: number}} room
 * @returns {Box & {distance: number} | undefined}
 */
export function nearestFree({ width, height }, near, taken, room) {
  /** Candidate positions on one axis: centred on the point, or touching a taken box. @param {"x" | "y"} axis @param {"width" | "height"} side @param {number} length */
  const starts = (axis, side, length) => {
    const against = taken.flatMap((box) => [
      box[axis] - length - CLEARANCE,
      box[axis] + box[side] + CLEARANCE,
    ]);
    const all = [near[axis] - length / 2, ...against];
    return new Set(all.map((start) => clamp(Math.round(start), 2, room[side] - length - 2)));
  };
  const ys = starts("y", "height", height);
  let best;
  for (const x of starts("x", "width", width)) {
    for (const y of ys) {
      const distance = Math.hypot(x + width / 2 - near.x, y + height / 2 - near.y);
      const box = { x, y, width, height, distance };
      if ((!best || distance < best.distance) && isFree(box, taken, room)) best = box;
    }
  }
  return best;
}
