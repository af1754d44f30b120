import assert from "node:assert/strict";
import { test } from "node:test";
import { throttleRefresh } from "../../frontend/static/js/boards/throttle.js";

const STEP_MS = 100;

/** A page on a clock of the test's own, and the seconds at which it fetched. */
function watcher(t, answer = async () => {}) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(Math, "random", () => 1);
  globalThis.document = Object.assign(new EventTarget(), { hidden: false });
  const fetched = [];
  let ms = 0;
  const change = throttleRefresh(() => {
    fetched.push(ms / 1000);
    return answer();
  });
  async function wait(seconds, changesEverySecond = false) {
    for (const end = ms + seconds * 1000; ms < end; ) {
      if (changesEverySecond && ms % 1000 === 0) change();
      ms += STEP_MS;
      t.mock.timers.tick(STEP_MS);
      await new Promise(setImmediate);
    }
  }
  return { fetched, change, wait };
}

test("a busy board is asked for ever less often, and a quiet one at once", async (t) => {
  const { fetched, change, wait } = watcher(t);
  await wait(200, true);
  assert.deepEqual(fetched, [1.5, 4, 7.5, 13, 22.5, 40, 73.5, 135, 196.5]);
  await wait(200);
  assert.equal(fetched.length, 10);
  change();
  await wait(2);
  assert.equal(fetched.at(-1), 401.5);
});

test("a page out of sight asks when it is seen again", async (t) => {
  const { fetched, wait } = watcher(t);
  document.hidden = true;
  await wait(10, true);
  document.hidden = false;
  document.dispatchEvent(new Event("visibilitychange"));
  await wait(10);
  assert.deepEqual(fetched, [11.5]);
});

test("a fetch that failed is tried again", async (t) => {
  const { fetched, change, wait } = watcher(t, async () => {
    if (fetched.length < 2) throw new Error("offline");
  });
  change();
  await wait(20);
  assert.deepEqual(fetched, [1.5, 4]);
});
