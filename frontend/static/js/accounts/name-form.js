/** Shows the player's name, and runs the form that changes it. */

import { api } from "../net/api.js";
import { errorText, find } from "../site/text.js";

export class NameForm {
  #element;

  /** @param {HTMLElement} element @param {() => void} onRenamed */
  constructor(element, onRenamed) {
    this.#element = element;
    const input = /** @type {HTMLInputElement} */ (find("input", element));
    const message = find(".error", element);
    find(".change", element).addEventListener("click", () => {
      input.value = find("strong", element).textContent ?? "";
      message.textContent = "";
      this.#edit(true);
      input.select();
    });
    find(".cancel", element).addEventListener("click", () => this.#edit(false));
    find("form", element).addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        this.#show(await api("PATCH", "me", { name: input.value }));
        this.#edit(false);
        onRenamed();
      } catch (error) {
        message.textContent = errorText(error);
      }
    });
  }

  /** Fetches the name that a new guest was given. Failure is ignored: the board shows it too. */
  refresh() {
    api("GET", "me").then(
      (me) => this.#show(me),
      () => {},
    );
  }

  /** @param {{name: string}} me */
  #show({ name }) {
    find("strong", this.#element).textContent = name;
    this.#element.hidden = false;
  }

  /** @param {boolean} isEditing */
  #edit(isEditing) {
    find("form", this.#element).hidden = !isEditing;
    find(".current", this.#element).hidden = isEditing;
    find(isEditing ? "input" : ".change", this.#element).focus();
  }
}
