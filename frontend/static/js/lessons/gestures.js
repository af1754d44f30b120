/** Words a gesture for what the learner is using: a finger, a mouse, the keys or a screen reader. */

import { preferences } from "../site/preferences.js";
import { say } from "../site/text.js";

let tool = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";

/** @param {string} gesture @param {string} card the one to move */
export function gestureInWords(gesture, card) {
  const isPicking = tool === "picks" || (preferences.twoTaps && tool !== "keys");
  if (isPicking && ["tap", "drag"].includes(gesture)) return say("how_picks", { card });
  return say(`how_${gesture}_${tool === "picks" ? "touch" : tool}`, { card });
}

/** Calls `listener` after each input, when the table has dealt with it. @param {HTMLElement} board @param {() => void} listener */
export function followInput(board, listener) {
  /** @param {string} used */
  const note = (used) => {
    tool = used;
    listener();
  };
  addEventListener("pointerup", ({ pointerType }) =>
    note(pointerType === "mouse" ? "mouse" : "touch"),
  );
  addEventListener("keyup", () => note("keys"));
  // Only a screen reader clicks the hidden buttons that stand for the cards.
  board.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLButtonElement && note("picks"),
  );
}
