import assert from "node:assert/strict";
import { test } from "node:test";
import { tapMove } from "../../frontend/static/js/engine/choices.js";
import { isStuck } from "../../frontend/static/js/engine/outlook.js";
import { safeMove } from "../../frontend/static/js/engine/safety.js";
import { Game } from "../../frontend/static/js/table/game.js";
import { arrowOf, viewOf } from "../../frontend/static/js/table/view.js";
import { arranged, historyFrom } from "../support/positions.js";

function gameOf(game, piles) {
  const steps = [];
  return [new Game(historyFrom(arranged(game, piles)), (step) => steps.push(step)), steps];
}

const tap = (position, card) => tapMove(position, position.deck.lastIndexOf(card));

test("a red 5 stays down in FreeCell while a black 4 is out", () => {
  const piles = { t1: "5H", fH: "AH 2H 3H 4H", fS: "AS 2S 3S 4S" };
  assert.equal(safeMove(arranged("freecell", { ...piles, fC: "AC 2C 3C" })), undefined);
  assert.equal(safeMove(arranged("freecell", { ...piles, fC: "AC 2C 3C 4C" })), "t1-f");
});

test("in Klondike the other suit of the colour must be within three ranks", () => {
  const piles = { t1: "5H", fH: "AH 2H 3H 4H", fS: "AS 2S 3S 4S", fC: "AC 2C 3C 4C" };
  assert.equal(safeMove(arranged("klondike", { ...piles, fD: "AD" })), undefined);
  assert.equal(safeMove(arranged("klondike", { ...piles, fD: "AD 2D" })), "t1-f");
});

test("nothing leaves the waste by itself when it turns in threes", () => {
  assert.equal(safeMove(arranged("klondike", { w: "AH" })), "w-f");
  assert.equal(safeMove(arranged("klondike3", { w: "AH" })), undefined);
});

test("every Penguin card goes home by itself, except the beak", () => {
  assert.equal(safeMove(arranged("penguin", { beak: "5S", t1: "5S" })), undefined);
  assert.equal(safeMove(arranged("penguin", { beak: "5S", c3: "6H", fH: "5H" })), "c3-f");
});

test("nothing plays itself in the clearing games", () => {
  assert.equal(safeMove(arranged("pyramid", { t1: "KS" })), undefined);
});

test("one undo takes back a move with its three automatic ones, and they stay back", () => {
  const [game, steps] = gameOf("australian", { t1: "3H 2H AH 9C", t2: "TC", s: "<4D>" });
  game.play("t1-t2");
  game.undo();
  assert.deepEqual(steps, ["t1-t2", "t1-f", "t1-f", "t1-f", "undo", "undo", "undo", "undo"]);
  assert.deepEqual([game.history.line, game.canUndo], [[], false]);
  game.redo();
  assert.deepEqual(game.history.line, ["t1-t2", "t1-f", "t1-f", "t1-f"]);
});

test("a card taken off a foundation stays down", () => {
  const [game, steps] = gameOf("klondike", { fH: "AH", t1: "<9D> 2S", s: "<7D>" });
  game.play("fH-t1");
  game.play("s-w");
  assert.deepEqual(steps, ["fH-t1", "s-w"]);
});

test("restart keeps the opening's automatic moves, and redo leads back", () => {
  const [game, steps] = gameOf("australian", { t1: "9C AH", t2: "TC", s: "<4D> <5D>" });
  game.playSafeMoves();
  game.play("t1-t2");
  game.play("s-w");
  game.restart();
  assert.deepEqual(steps.slice(3), ["restart", "t1-f"]);
  game.redo();
  game.redo();
  assert.deepEqual(game.history.line, ["t1-f", "t1-t2", "s-w"]);
});

test("a tap prefers the foundation, then a column, then a cell", () => {
  const piles = { t1: "9C 2H", t2: "3S", t3: "9D QD" };
  assert.equal(tap(arranged("freecell", { ...piles, fH: "AH" }), "2H"), "t1-f");
  assert.equal(tap(arranged("freecell", piles), "2H"), "t1-t2");
  assert.equal(tap(arranged("penguin", { beak: "5S", ...piles }), "QD"), "t3-c1");
});

test("a tap in Spider prefers the card's own suit, and makes no pointless move", () => {
  assert.equal(tap(arranged("spider2", { t1: "5S", t2: "6H", t3: "6S" }), "5S"), "t1-t3");
  assert.equal(tap(arranged("spider2", { t1: "5S" }), "5S"), undefined);
});

function stuck(game, piles, redeals = 0) {
  const search = isStuck({ ...arranged(game, piles), redeals });
  let step = search.next();
  while (!step.done) step = search.next();
  return step.value;
}

test("moving a card to and fro is no useful move", () => {
  const piles = { t1: "<2C> 9S 8H", t2: "<3C> 9C" };
  assert.equal(stuck("klondike", piles), true);
  assert.equal(stuck("klondike", { ...piles, t3: "TH" }), false);
});

test("a stock counts as a move until the player has been through it", () => {
  const piles = { t1: "<2C> 9S", s: "<4D> <5D>" };
  assert.equal(stuck("klondike", piles), false);
  assert.equal(stuck("klondike", piles, 1), true);
  assert.equal(stuck("klondike", { ...piles, s: "<8D> <5D>" }, 1), false);
});

test("Spider is not stuck while a sequence can be split to fill a column", () => {
  const columns = Object.fromEntries([3, 4, 5, 6, 7, 8, 9, 10].map((n) => [`t${n}`, "KS"]));
  assert.equal(stuck("spider", { ...columns, t1: "5S 4S 3S", s: "<9S>" }), false);
});

test("Golf is stuck when the stock is out and no card fits", () => {
  assert.equal(stuck("golf", { t1: "9S", w: "4D" }), true);
  assert.equal(stuck("golf", { t1: "5S", w: "4D" }), false);
});

test("in a manual game no card moves by itself, and undo stops where it began", () => {
  const start = arranged("freecell", { t1: "2S AS", t2: "AH" });
  const game = new Game(historyFrom(start), () => {}, true);
  game.play("t1-f");
  assert.deepEqual([game.history.line, game.finish], [["t1-f"], null]);
  game.undo();
  assert.deepEqual([game.position.piles, game.canUndo], [start.piles, false]);
  assert.deepEqual(game.history.withLine(["t2-f"]).position.piles.fH, start.piles.t2);
});

test("an arrow leads to the foundation that takes the card", () => {
  const position = arranged("fortythieves", { t1: "2H", fH: "AH 2H 3H 4H", fH2: "AH" });
  assert.equal(arrowOf(position, "t1-f", "best").to, "fH2");
});

test("Scorpion's stock counts cards, and Spider's counts rows", () => {
  const s = "<AS> <2S> <3S>";
  assert.equal(viewOf(arranged("scorpion", { s })).badges.s, "3");
  assert.equal(viewOf(arranged("spider", { s })).badges.s, "1");
});
