import assert from "node:assert/strict";
import { test } from "node:test";
import { isWon, play } from "../../frontend/static/js/engine/legality.js";
import { winningMove } from "../../frontend/static/js/lessons/search.js";
import { arranged } from "../support/positions.js";

test("its moves win, also where the best-looking move does not", () => {
  let position = arranged("golf", { t1: "7H", t2: "5C", t3: "8S", t4: "6D", w: "6H" });
  assert.equal(winningMove(position), "t2-w");
  for (let moves = 0; moves < 4; moves++) position = play(position, winningMove(position));
  assert.ok(isWon(position));
});

test("a lost position has no move", () => {
  assert.equal(winningMove(arranged("golf", { t1: "5C", t2: "9H", w: "6H" })), null);
});
