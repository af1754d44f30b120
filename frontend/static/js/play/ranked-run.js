/** Plays a daily or a race on the table, with the server as referee. */

/** @import { State, Win } from "../net/run-link.js" */
/** @import { Table } from "./table.js" */
import { History } from "../engine/history.js";
import { RunLink } from "../net/run-link.js";
import { say } from "./text.js";

// Most drops mend sooner than this, and need not distract anyone.
const QUIET_OUTAGE_MS = 800;

/**
 * @param {Table} table
 * @param {{id: string, socket: string}} run
 * @param {(isConnected: boolean) => void} onConnection
 * @param {AbortSignal} [endedElsewhere] the run was ended, but not over its own socket
 * @returns {Promise<(Win & {isAssisted: boolean}) | null>} null if the player gave up
 */
export function playRanked(table, run, onConnection, endedElsewhere) {
  return new Promise((resolve) => {
    let outage = 0;
    let isGivingUp = false;
    let isAssisted = false;
    const explainOutage = () => {
      const key = isGivingUp ? "offline_giving_up" : table.game?.finish ? "offline_won" : "offline";
      table.notices.stand("connection", say(key));
    };

    const keeper = {
      /** @param {string} step */
      step: (step) => link.send(step),
      decided: () => outage && explainOutage(),
      isHintCostly: () => !isAssisted && !outage,
      async hint() {
        const advice = await link.hint();
        isAssisted ||= advice !== null;
        return advice;
      },
      giveUp() {
        isGivingUp = true;
        link.giveUp();
        if (outage) explainOutage();
      },
    };

    function hangUp() {
      endedElsewhere?.removeEventListener("abort", quit);
      clearTimeout(outage);
      link.close();
    }

    function quit() {
      hangUp();
      resolve(null);
    }

    /** @param {State} state */
    function follow({ status, seen, line, ms, assisted }) {
      isAssisted = assisted;
      if (status === "given_up") {
        quit();
      } else if (status === "playing") {
        const history = History.ofSeen(table.variant, seen, line);
        table.clock.run(ms);
        if (table.game) table.adopt(history);
        else {
          table.open(history, keeper);
          table.keyboard.focus();
        }
      } else {
        // `won` follows, and brings the line.
        table.game?.adopt(table.game.history.learn(seen));
      }
    }

    const link = new RunLink(run, {
      state: follow,
      shown: (shown) => table.learn(shown),
      overtaken: () => table.notices.remark(say("overtaken"), 4000),
      async won(win) {
        hangUp();
        table.clock.stop(win.ms);
        if (table.game) await table.playOut(win);
        resolve({ ...win, isAssisted });
      },
      connection(isConnected) {
        onConnection(isConnected);
        if (isConnected) {
          clearTimeout(outage);
          outage = 0;
          table.notices.stand("connection", "");
        } else {
          outage ||= setTimeout(explainOutage, QUIET_OUTAGE_MS);
        }
      },
    });
    endedElsewhere?.addEventListener("abort", quit);
  });
}
