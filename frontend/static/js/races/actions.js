/** Connects the room's buttons to the API. The results arrive over the room's socket. */

import { api, Refusal } from "../net/api.js";
import { errorText, find, say, setText } from "../site/text.js";

const NO_DEAL_YET = 425;
const DEAL_RETRY_MS = 3000;
const DOUBLE_TAP_MS = 500;

/** @param {string} id the room's @param {() => void} onJoined */
export function connectActions(id, onJoined) {
  const message = find("#message");
  const link = /** @type {HTMLInputElement} */ (find("#link"));
  /** @param {string} name */
  const button = (name) => find(`[data-do=${name}]`);
  let isBusy = false;
  let retry = 0;

  /** @param {string} method @param {string} path @param {object} [body] @returns {Promise<boolean>} */
  async function ask(method, path, body) {
    if (isBusy) return false;
    isBusy = true;
    clearTimeout(retry);
    try {
      await api(method, `rooms/${id}${path}`, body);
      tell("");
      return true;
    } catch (error) {
      const isWaiting =
        error instanceof Refusal && error.status === NO_DEAL_YET && path === "/race";
      const reason = errorText(error);
      tell(isWaiting ? `${reason} ${say("race_starts_itself")}` : reason, isWaiting);
      if (isWaiting) retry = setTimeout(startIfStillPossible, DEAL_RETRY_MS);
      return false;
    } finally {
      isBusy = false;
    }
  }

  /** @param {string} text */
  function tell(text, isWaiting = false) {
    setText(message, text);
    message.classList.toggle("preparing", isWaiting);
  }

  function startIfStillPossible() {
    if (button("start").hidden && button("rematch").hidden) tell("");
    else ask("POST", "/race");
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    join: async () => (await ask("POST", "/seat")) && onJoined(),
    leave: async () => (await ask("DELETE", "/seat")) && location.assign(".."),
    ready: () =>
      ask("PATCH", "/seat", { is_ready: button("ready").getAttribute("aria-pressed") !== "true" }),
    start: () => ask("POST", "/race"),
    rematch: () => ask("POST", "/race"),
    "call-time": () => ask("POST", "/last-call"),
    "remove-bot": () => ask("DELETE", "/bot"),
  };
  for (const [name, action] of Object.entries(actions)) {
    let tappedAt = -Infinity;
    button(name).addEventListener("click", ({ timeStamp }) => {
      // Ignore a double tap: the first tap may already have changed what the button does.
      if (timeStamp - tappedAt > DOUBLE_TAP_MS) action();
      tappedAt = timeStamp;
    });
  }
  link.addEventListener("focus", () => link.select());
  find("#choose-game").addEventListener("submit", (event) => {
    event.preventDefault();
    const { value: game } = /** @type {HTMLSelectElement} */ (find("#choose-game select"));
    ask("PATCH", "", { game });
  });
  find("#choose-bot").addEventListener("submit", (event) => {
    event.preventDefault();
    const { value } = /** @type {HTMLSelectElement} */ (find("#choose-bot select"));
    ask("PUT", "/bot", { strength: Number(value) });
  });
}
