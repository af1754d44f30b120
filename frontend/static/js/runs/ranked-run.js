/** Plays a daily, a duel or a race on the table, with the server as referee. */

/** @import { Run, Standing, State, Win } from "./run-link.js" */
/** @import { Table } from "../table/table.js" */
import { History } from "../engine/history.js";
import { noteGameEnded } from "../freeplay/statistics.js";
import { noteChange, withdrawNews } from "../net/news.js";
import { playerTag } from "../net/player.js";
import { save } from "../net/storage.js";
import { deliver } from "../site/delivery.js";
import { say } from "../site/text.js";
import { waitingSteps } from "./outbox.js";
import { RunLink } from "./run-link.js";

// Most outages are shorter than this, and are not shown.
const QUIET_OUTAGE_MS = 800;
const REMARK_MS = 6000;

/**
 * @typedef {object} Page
 * @property {string} place the game, the duel or the room, under which the offline page looks for the run
 * @property {(isConnected: boolean) => void} [connection]
 * @property {(standing: Standing) => void} [standing]
 * @property {AbortSignal} [endedElsewhere] the run was ended, but not over its own socket
 */

/**
 * Rejects with the `Refusal` if the run is not this browser's to play.
 * @param {Table} table @param {Run} run @param {Page} page
 * @returns {Promise<(Win & {isAssisted: boolean}) | null>} null if the player gave up
 */
export function playRanked(table, run, { place, connection, standing, endedElsewhere }) {
  return new Promise((resolve, reject) => {
    let outage = 0;
    let isCutOff = false;
    let isGivingUp = false;
    let isAssisted = false;
    let isPlaying = true;

    function explainOutage() {
      isCutOff = true;
      // The outbox delivers it, so the player need not wait at a table that is over.
      if (isGivingUp) return quit();
      const message = table.game?.finish ? "offline_won" : "offline";
      table.notices.setStatus("connection", say(link.isDurable ? message : "offline_keep_open"));
    }

    const backend = {
      /** @param {string} step */
      step: (step) => link.send(step),
      changed: () => isCutOff && explainOutage(),
      decided: () => outage && explainOutage(),
      isHintCostly: () => !isAssisted && link.isConnected,
      async hint() {
        const advice = await link.hint();
        isAssisted ||= advice !== null;
        return advice;
      },
      giveUp: () => link.giveUp(),
    };

    function disconnect() {
      endedElsewhere?.removeEventListener("abort", quit);
      clearTimeout(outage);
      isCutOff = false;
      link.close();
    }

    function end() {
      disconnect();
      const isWaiting = isGivingUp && waitingSteps(run.id).length;
      save(`running.${place}`, isWaiting ? { player: playerTag(), givenUp: run.id } : undefined);
      noteGameEnded();
      noteChange();
      deliver();
    }

    function quit() {
      end();
      resolve(null);
    }

    /** @param {State} state */
    function follow(state) {
      [isAssisted, isPlaying] = [state.assisted, state.status === "playing"];
      if (state.status === "given_up") return quit();
      if (!isPlaying) return;
      table.clock.run(state.ms);
      standing?.(state);
      if (table.game) return;
      save(`running.${place}`, { player: playerTag() });
      withdrawNews(run.id, "moves_wait");
      noteChange();
    }

    const link = new RunLink(run, {
      state: follow,
      position(line, seen) {
        // `won` follows a won run's state, and brings the line.
        if (!isPlaying) return table.game?.adopt(table.game.history.learn(seen));
        if (isGivingUp) return;
        const history = History.ofSeen(table.variant, seen, line);
        if (table.game) return table.adopt(history);
        table.open(history, backend);
        table.keyboard.focus();
      },
      shown: (shown) => table.learn(shown),
      standing: (news) => standing?.(news),
      overtaken: () => table.notices.remark(say("overtaken"), REMARK_MS),
      givingUp() {
        isGivingUp = true;
        if (!link.isConnected) quit();
      },
      refused(refusal) {
        disconnect();
        reject(refusal);
      },
      async won(win) {
        end();
        table.clock.stop(win.ms);
        if (table.game) await table.playOut(win);
        resolve({ ...win, isAssisted });
      },
      connection(isConnected) {
        connection?.(isConnected);
        if (isConnected) {
          clearTimeout(outage);
          [outage, isCutOff] = [0, false];
          table.notices.setStatus("connection", "");
        } else {
          outage ||= setTimeout(explainOutage, QUIET_OUTAGE_MS);
        }
      },
    });
    endedElsewhere?.addEventListener("abort", quit);
  });
}
