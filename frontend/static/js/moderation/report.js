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

if (location.hash === "#report-name") dialog.showModal();

for (const button of dialog.querySelectorAll("[data-closes]"))
  button.addEventListener("click", () => dialog.close());

// Typing a note must not trigger the page's shortcuts.
dialog.addEventListener("keydown", (event) => event.stopPropagation());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const fields = Object.fromEntries(new FormData(form));
    const [kind, id] = String(fields.name).split(" ");
    if (dialog.dataset.run) await api("POST", `runs/${dialog.dataset.run}/reports`, fields);
    else await api("POST", "name-reports", { kind, id });
    form.reset();
    show(true);
    find("button", thanks).focus();
  } catch (error) {
    message.textContent = errorText(error);
  }
});
