/** The button with which an entrant asks to be reminded of a tournament's start. */

import { api } from "../net/api.js";
import { load, save } from "../net/storage.js";
import { find, say, write } from "../site/text.js";
import { askToSubscribe, explain, NEEDED_UNTIL, obstacle } from "./subscription.js";

const NOTICE_MS = 600_000;

export class StartReminder {
  #button = find("#remind");
  #startsAt = 0;

  /** @param {string} id the tournament's @param {boolean} isOn */
  constructor(id, isOn) {
    this.#set(isOn);
    this.#button.addEventListener("click", async () => {
      const isWanted = this.#button.getAttribute("aria-pressed") !== "true";
      if (isWanted && obstacle()) return write("#remind-note", say(obstacle()));
      try {
        const body = isWanted ? await askToSubscribe() : undefined;
        await api(isWanted ? "PUT" : "DELETE", `tournaments/${id}/reminder`, body, {
          isIdempotent: true,
        });
        if (isWanted) save(NEEDED_UNTIL, Math.max(load(NEEDED_UNTIL) ?? 0, this.#startsAt));
        this.#set(isWanted);
      } catch (error) {
        write("#remind-note", explain(error));
      }
    });
  }

  /** @param {number} msLeft until the start, or 0 if there is nothing to remind of */
  show(msLeft) {
    this.#startsAt = Date.now() + msLeft;
    find("#reminding").hidden = msLeft < NOTICE_MS;
  }

  /** @param {boolean} isOn */
  #set(isOn) {
    this.#button.setAttribute("aria-pressed", String(isOn));
    write("#remind-note", isOn ? say("reminder_of_start") : "");
  }
}
