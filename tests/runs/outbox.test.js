import assert from "node:assert/strict";
import { test } from "node:test";
import { Outbox } from "../../frontend/static/js/runs/outbox.js";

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

test("a queue takes over the steps with which another tab's goes on from it", () => {
  const outbox = waiting();
  outbox.extendBy({ seq: 4, line: ["a", "c"], pending: ["d", "e", "f"] });
  assert.deepEqual(outbox.pending, ["undo", "c", "d", "e", "f"]);
});

test("a queue takes over nothing from one that has gone another way, or lies ahead", () => {
  const outbox = waiting();
  outbox.extendBy({ seq: 4, line: ["a", "c"], pending: ["x", "y"] });
  outbox.extendBy({ seq: 6, line: ["a", "c", "d"], pending: ["y"] });
  assert.deepEqual(outbox, waiting());
});
