import assert from "node:assert/strict";
import { test } from "node:test";
import { LONG_PAUSE_MS, Playback } from "../../frontend/static/js/replays/playback.js";

/** The real time at which each step is shown. @param {number[]} times @param {object} [settings] */
function shownAt(times, settings = {}) {
  const recording = { times: [0, ...times], length: times.length, ms: times.at(-1) };
  const playback = Object.assign(new Playback(/** @type {any} */ (recording)), settings);
  const shown = [];
  for (let now = 10; !playback.isAtEnd; now += 10) {
    playback.pass(10);
    if (playback.at > shown.length) shown.push(now);
  }
  return shown;
}

test("a replay keeps the game's own pace, times its speed", () => {
  assert.deepEqual(shownAt([1000, 1400, 3000]), [1000, 1400, 3000]);
  assert.deepEqual(shownAt([1000, 1400, 3000], { speed: 4 }), [250, 350, 750]);
});

test("steps made in one instant are shown one by one, and the pace then catches up", () => {
  assert.deepEqual(shownAt([1000, 1000, 1000, 2000]), [1000, 1090, 1180, 2000]);
});

test("a long pause is cut short only if that is asked for", () => {
  assert.deepEqual(shownAt([60_000, 61_000]), [LONG_PAUSE_MS, LONG_PAUSE_MS + 1000]);
  assert.deepEqual(shownAt([60_000, 61_000], { skipsPauses: false }), [60_000, 61_000]);
});
