/** The form in which a visitor gives their name, and an entrant's links to change it or leave. */

/** @import { Tournament } from "./phase.js" */
import { api } from "../net/api.js";
import { errorText, find, say, setText } from "../site/text.js";

export class Door {
  #form = /** @type {HTMLFormElement} */ (find("#door"));
  #field = /** @type {HTMLInputElement} */ (find("#door input"));
  #isRenaming = false;
  #isOpenedByDirector = false;

  /** @param {string} id @param {(answer: Tournament | null) => void} onChange */
  constructor(id, onChange) {
    /** @param {string} method @param {object} [body] */
    const send = async (method, body) => {
      try {
        const answer = await api(method, `tournaments/${id}/entry`, body);
        this.#isRenaming = this.#isOpenedByDirector = false;
        this.#field.defaultValue = this.#field.value;
        setText(find("#door-error"), "");
        onChange(answer);
        find("#evening").focus({ preventScroll: true });
      } catch (error) {
        setText(find("#door-error"), errorText(error));
      }
    };
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      send("POST", { name: this.#field.value });
    });
    find("#leave").addEventListener("click", () => send("DELETE"));
    for (const button of [find("#rename"), find("#play-too")])
      button.addEventListener("click", () => {
        this.#isRenaming = button.id === "rename";
        this.#isOpenedByDirector = true;
        onChange(null);
        this.#field.select();
      });
  }

  /** @param {Tournament} tournament */
  show({ me, status, directing }) {
    const isShut = status === "ended" || Boolean(me?.is_removed);
    const isIn = me !== null && !me.has_left;
    // A director need not play, so the form waits for a tap.
    const isFolded = directing !== null && !this.#isOpenedByDirector;
    this.#form.hidden = isShut || (isIn ? !this.#isRenaming : isFolded);
    find("#play-too").hidden = isShut || isIn || !isFolded;
    find("#entry").hidden = isShut || !isIn || this.#isRenaming;
    setText(find("#entry b"), me?.name ?? "");
    setText(find("#door button"), say(isIn ? "tournament_save" : "tournament_join"));
  }
}
