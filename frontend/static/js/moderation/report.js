/** Sends a player's report of a run or a name to the moderators. */

import { api } from "../net/api.js";
import { errorText, find } from "../site/text.js";

const dialog = /** @type {HTMLDialogElement} */ (find("#report"));
const form = /** @type {HTMLFormElement} */ (find("form", dialog));
const thanks = find(".thanks", dialog);
const message = find(".error", dialog);

/** @param {boolean} isSent */
function show(isSent) {
  form.hidden = isSent;
  thanks.hidden = !isSent;
  message.textContent = "";
}

find("#open-report").addEventListener("click", () => {
  show(false);
  dialog.showModal();
});

for (const button of dialog.querySelectorAll("[data-closes]"))
  button.addEventListener("click", () => dialog.close());

// Typing a note must not trigger the page's shortcuts.
dialog.addEventListener("keydown", (event) => event.stopPropagation());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await api("POST", `runs/${dialog.dataset.run}/reports`, Object.fromEntries(new FormData(form)));
    form.reset();
    show(true);
    find("button", thanks).focus();
  } catch (error) {
    message.textContent = errorText(error);
  }
});
