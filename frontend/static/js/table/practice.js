/** Plays a practice game on the table. Nothing is stored or counted. */

/** @import { GameBackend, Table } from "./table.js" */
/** @import { History } from "../engine/history.js" */

/** @param {Table} table @param {History} history @param {GameBackend["hint"]} hint @returns {Promise<number | null>} the time of a win */
export function practise(table, history, hint) {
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
