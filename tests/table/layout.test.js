import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { variantOf } from "../support/positions.js";

// The board's modules ask for this as they load.
globalThis.matchMedia = () => ({ matches: false });
const { arrange } = await import("../../frontend/static/js/cards/arrangement.js");
const { isFree, nearestFree } = await import("../../frontend/static/js/cards/free-space.js");
const { placeCards, WHOLE } = await import("../../frontend/static/js/cards/placement.js");
const { shapeOf } = await import("../../frontend/static/js/table/view.js");

const GAMES = readdirSync(new URL("../../games/engine/rules/", import.meta.url))
  .filter((name) => name.endsWith(".json"))
  .map((name) => name.replace(".json", ""));

// What the table's bars leave of each screen.
const SMALL_PHONE = { width: 320, height: 385 };
const PHONE = { width: 390, height: 570 };
const SIDEWAYS = { width: 480, height: 270 };
const LAPTOP = { width: 1366, height: 600 };
const ROOMS = [SMALL_PHONE, PHONE, SIDEWAYS, { width: 730, height: 340 }, LAPTOP];

function tableOf(game, room, options = {}) {
  const shape = shapeOf(variantOf(game));
  return { shape, ...arrange(shape, room, options) };
}

/** The spots of so many face-up cards in the first column. */
function column(table, length) {
  const t1 = Array.from({ length }, (_, id) => ({ id, isFaceUp: true }));
  return [...placeCards(table.shape, table, { t1 }).values()];
}

const leftToRight = ({ slots }) => {
  const top = Math.min(...Object.values(slots).map(({ y }) => y));
  const row = Object.keys(slots).filter((pile) => slots[pile].y === top);
  return row.sort((a, b) => slots[a].x - slots[b].x).join(" ");
};

test("every pile is on the screen and clear of the others, whatever the settings", () => {
  const settings = [{}, { leftHanded: true }, { pilesBelow: true }, { largePrint: true }];
  assert.equal(GAMES.length, 16);
  for (const game of GAMES) {
    for (const [room, options] of ROOMS.flatMap((room) => settings.map((each) => [room, each]))) {
      const { shape, slots, card } = tableOf(game, room, options);
      for (const pile of Object.keys(slots)) {
        // The places of a clearing game are meant to overlap.
        const others = Object.keys(slots)
          .filter((other) => other !== pile && !(shape.places?.[pile] && shape.places[other]))
          .map((other) => ({ ...slots[other], ...card }));
        const where = JSON.stringify({ game, pile, room, options });
        assert.ok(isFree({ ...slots[pile], ...card }, others, room), where);
      }
    }
  }
});

test("on a desktop, Klondike, FreeCell and Forty Thieves have the usual top row", () => {
  for (const room of [LAPTOP, { width: 1920, height: 1000 }, { width: 1024, height: 660 }]) {
    assert.equal(leftToRight(tableOf("klondike", room)), "s w fC fD fH fS");
    assert.equal(leftToRight(tableOf("klondike3", room)), "s w fC fD fH fS");
    assert.equal(leftToRight(tableOf("freecell", room)), "c1 c2 c3 c4 fC fD fH fS");
    assert.equal(leftToRight(tableOf("fortythieves", room)), "s w fC fD fH fS fC2 fD2 fH2 fS2");
  }
});

test("on a phone, the stock, cells and foundations can be had under the columns", () => {
  for (const game of ["penguin", "klondike", "freecell", "spider", "yukon"]) {
    const table = tableOf(game, PHONE, { pilesBelow: true });
    const { stock, cells, foundations } = table.shape;
    const foot = column(table, 19).at(-1).y + table.card.height;
    for (const pile of [...stock, ...cells, ...foundations])
      assert.ok(table.slots[pile].y >= foot, `${game} ${pile}`);
  }
});

test("a short column spreads out, and closes up only as it grows", () => {
  for (const game of ["australian", "freecell", "spider"]) {
    const table = tableOf(game, PHONE);
    const steps = [4, 7, 13, 19, 26].map((length) => {
      const spots = column(table, length);
      assert.ok(spots.at(-1).y < table.bottom - 10, `${game} with ${length}`);
      return (spots.at(-1).y - spots[0].y) / (length - 1);
    });
    assert.deepEqual(
      steps,
      [...steps].sort((a, b) => b - a),
    );
    assert.ok(steps[0] > 1.5 * steps.at(-1), game);
    assert.ok(column(table, 7).every(({ strip }) => strip === WHOLE));
  }
});

test("a notice takes the nearest bare felt, or none", () => {
  const [room, size] = [PHONE, { width: 200, height: 40 }];
  const cards = { x: 0, y: 0, width: 390, height: 300 };
  const { x, y } = nearestFree(size, { x: 150, y: 100 }, [cards], room);
  assert.deepEqual([x, y], [50, 305]);
  assert.equal(nearestFree(size, { x: 0, y: 0 }, [{ ...cards, height: 540 }], room), undefined);
});
