import assert from "node:assert/strict";
import { test } from "node:test";
import { Findings } from "../../frontend/static/js/coach/findings.js";

/** @param {string | null} mistake */
const loss = (mistake) =>
  /** @type {const} */ ({ verdict: "lost", back_to: 1, mistake, reason: null, cards: [0] });

test("a loss holds for every line with the losing move, and for no other", () => {
  const findings = new Findings(1);
  findings.add([..."abc"], loss("b"));
  const isLost = ["a", "ab", "abx", "ax"].map((line) => Boolean(findings.lossIn([...line])));
  assert.deepEqual(isLost, [false, true, true, false]);
  assert.deepEqual([findings.covers(["a"]), findings.covers([..."ax"])], [true, false]);
});

test("without a proved losing move, the positions in between are asked about", () => {
  const findings = new Findings(1);
  findings.add([..."abc"], loss(null));
  assert.deepEqual([findings.covers([..."ab"]), findings.covers([..."abcd"])], [false, true]);
});

test("an undecided line is asked about again only when the doubt is forgotten", () => {
  const findings = new Findings(1);
  findings.add(["a"], { verdict: "unknown" });
  assert.equal(findings.covers(["a"]), true);
  findings.forgetDoubt();
  assert.equal(findings.covers(["a"]), false);
});
