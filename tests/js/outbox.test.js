import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../frontend/static/js/net/outbox.js";

const waiting = () => new Outbox({ seq: 2, line: ["a", "b"], pending: ["undo", "c", "d"] });

test("an acknowledgement moves steps into the line, once", () => {
  const outbox = waiting();
  outbox.acknowledge(4);
  outbox.acknowledge(4);
  assert.deepEqual({ ...outbox }, { seq: 4, line: ["a", "c"], pending: ["d"] });
  assert.equal(outbox.add("e"), 6);
});

test("steps that were stored but never acknowledged are not sent again", () => {
  const outbox = waiting();
  assert.equal(outbox.reconcile({ seq: 4, line: ["a", "c"] }), true);
  assert.deepEqual(outbox.pending, ["d"]);
});

test("waiting steps never land on another tab's position", () => {
  const outbox = waiting();
  assert.equal(outbox.reconcile({ seq: 3, line: ["a", "b", "x"] }), false);
  assert.deepEqual({ ...outbox }, { seq: 3, line: ["a", "b", "x"], pending: [] });
});
