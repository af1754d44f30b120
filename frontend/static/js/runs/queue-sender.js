/** Sends a run's stored steps when no table is open for it, and tells the player the outcome. */

import { noteGameEnded } from "../freeplay/statistics.js";
/** @import { Stored } from "./outbox.js" */
import { api, Refusal } from "../net/api.js";
import { addNews, noteChange, withdrawNews } from "../net/news.js";
import { Socket } from "../net/socket.js";
import { load, save } from "../net/storage.js";
import { endOf } from "./outbox.js";

/** Rejects if a retry may help. @param {{key: string, run: string, queue: Stored}} waiting */
export async function sendQueue({ key, run, queue }) {
  const game = queue.title ?? document.querySelector(".brand")?.textContent ?? "";
  const own = await api("GET", `me/runs/${run}`, undefined, { player: "" }).catch((error) => {
    if (error instanceof Refusal && [403, 404].includes(error.status)) return error;
    throw error;
  });
  if (own instanceof Refusal && own.status === 403) {
    if (queue.isTold || !load(key)) return;
    addNews(run, { message: "moves_wait", game });
    save(key, { ...load(key), isTold: true });
    return;
  }
  withdrawNews(run, "moves_wait");
  const end = own instanceof Refusal ? null : await replay(own.socket, queue);
  if (!end?.hasAll) addNews(run, { message: "moves_lost", game });
  else if (end.status === "won" && own.status === "playing") {
    dispatchEvent(new CustomEvent("win-delivered", { detail: { run, game, ms: end.ms } }));
  }
  if (end && end.status !== "playing") noteGameEnded();
  // Its tab may have added to it meanwhile.
  const now = load(key);
  if (now && endOf(now) <= endOf(queue) && now.isGivingUp === queue.isGivingUp)
    save(key, undefined);
  else if (now) throw new Error("more steps are waiting");
  noteChange();
}

/**
 * Sends every step. The server acknowledges again those that it has, and rejects a different one.
 * @param {string} path @param {Stored} queue
 * @returns {Promise<{status: string, ms: number, hasAll: boolean}>}
 */
function replay(path, queue) {
  return new Promise((resolve, reject) => {
    let [hasSent, isRejected, statesToCome] = [false, false, 2];
    /** @param {any} message */
    function receive({ type, seq, epoch, status, ms }) {
      if (type === "reject") [isRejected, statesToCome] = [true, statesToCome + 1];
      if (type === "state" && !hasSent) {
        hasSent = true;
        for (const [n, move] of queue.pending.entries()) {
          socket.send({ type: "move", seq: queue.seq + n + 1, move, epoch });
        }
        socket.send({ type: queue.isGivingUp ? "give_up" : "sync" });
      }
      if (type !== "state" || --statesToCome) return socket.expectAnswer();
      socket.close();
      resolve({ status, ms, hasAll: !isRejected && (seq >= endOf(queue) || status === "won") });
    }
    const socket = new Socket(path, receive, () => {
      socket.close();
      reject(new Error("the connection dropped"));
    });
  });
}
