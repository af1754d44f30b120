/** Plays a known deal on the table, for nobody's record. */

/** @import { Table } from "./table.js" */
import { History } from "../engine/history.js";
import { hintOrGuess } from "./hints.js";

/** @param {Table} table @param {string} run an ended one @param {string[]} deck @returns {Promise<number | null>} the time of a win */
export function practise(table, run, deck) {
  return new Promise((resolve) => {
    table.clock.run(0);
    table.open(new History(table.variant, deck), {
      hint: (history) => hintOrGuess({ run }, history),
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
