/** Ended games of free play, kept until the server has counted them. */

import { api, Refusal } from "./api.js";
import { load, save } from "./storage.js";

/** @typedef {{key: string, game: string, deal: number, moves: string[], ms: number, assisted: boolean, isWon: boolean, player: string}} Result */

/** @param {string} name */
const tagIn = (name) => new RegExp(`(?:^|; )${name}=(\\w+)`).exec(document.cookie)?.[1] ?? "";

/** Stands for whoever holds the session. Empty until the browser has a player. */
export const playerTag = () => tagIn("player");

/** A guest's games go to the player that the guest was merged into. @returns {Result[]} */
function stored() {
  /** @type {Result[]} */
  const results = load("results") ?? [];
  const merged = tagIn("merged");
  const inherited = results.filter(({ player }) => merged && player === merged);
  for (const result of inherited) result.player = playerTag();
  if (inherited.length) save("results", results);
  return results;
}

/** Another player's games wait for that player. */
export const unsentResults = () =>
  stored().filter(({ player }) => !player || player === playerTag());

/** @param {Omit<Result, "player">} result */
export function report(result) {
  const tagged = { ...result, player: playerTag() };
  save("results", [...stored().filter(({ key }) => key !== result.key), tagged]);
  sendResults([tagged]);
}

/** Drops what the browser keeps of a deleted player. @param {string} tag */
export function forgetResults(tag) {
  save(
    "results",
    stored().filter(({ player }) => player && player !== tag),
  );
  save("statistics", undefined);
}

let sending = Promise.resolve();

/** One at a time, so that streaks count in order. @param {Result[]} [unstored] in case storage is blocked */
export function sendResults(unstored = []) {
  sending = sending.then(async () => {
    const waiting = unsentResults();
    for (const result of waiting.length ? waiting : unstored) {
      try {
        await api("POST", "me/games", result);
      } catch (fault) {
        // What the server calls illegal or unknown will never count; anything else may pass.
        if (!(fault instanceof Refusal && [400, 404, 413, 422].includes(fault.status))) return;
      }
      save(
        "results",
        stored().filter(({ key }) => key !== result.key),
      );
    }
    if (waiting.length) dispatchEvent(new Event("results-counted"));
  });
  return sending;
}
