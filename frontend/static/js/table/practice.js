/** Plays a known deal on the table, for nobody's record. */

/** @import { Keeper, Table } from "./table.js" */
import { History } from "../engine/history.js";
import { hintOrGuess } from "../hints/hints.js";

/** @param {Table} table @param {string} run an ended one @param {string[]} deck */
export function practise(table, run, deck) {
  return practiseFrom(table, new History(table.variant, deck), (now) => hintOrGuess({ run }, now));
}

/** @param {Table} table @param {History} history @param {Keeper["hint"]} hint @returns {Promise<number | null>} the time of a win */
export function practiseFrom(table, history, hint) {
  return new Promise((resolve) => {
    table.clock.run(0);
    table.open(history, {
      hint,
      giveUp: () => resolve(null),
      async decided() {
        table.clock.stop();
        await table.playOut();
        resolve(table.clock.ms);
      },
    });
    table.keyboard.focus();
  });
}
