/** Plays a known deal on the table, for nobody's record. */

/** @import { Table } from "./table.js" */
import { History } from "../engine/history.js";

/** @param {Table} table @param {string[]} deck @returns {Promise<number | null>} the time of a win */
export function practise(table, deck) {
  return new Promise((resolve) => {
    table.clock.run(0);
    table.open(new History(table.variant, deck), {
      step() {},
      giveUp: () => resolve(null),
      async decided() {
        table.clock.stop();
        await table.playOut();
        resolve(table.clock.ms);
      },
    });
  });
}
