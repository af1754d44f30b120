/** A league's page: sharing its link, and asking before what cannot be undone. */

import "./boards.js";
import { share } from "../net/sharing.js";
import { find, say } from "../play/text.js";
import { NameForm } from "./name-form.js";

function connectInvitation() {
  const link = /** @type {HTMLInputElement} */ (find("#invite [readonly]"));
  const button = find("#share-invitation");
  link.addEventListener("focus", () => link.select());
  button.addEventListener("click", async () => {
    const outcome = await share({ text: button.dataset.text, url: link.value });
    const words = { shared: "", copied: say("link_copied"), failed: say("copy_by_hand") };
    find("#invite [role=status]").textContent = words[outcome];
    if (outcome === "failed") link.focus();
  });
}

function connectQuestions() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#sure"));
  /** @type {HTMLButtonElement | null} */
  let pressed = null;
  addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-question]");
    if (!(button instanceof HTMLButtonElement)) return;
    event.preventDefault();
    pressed = button;
    find("#sure-title").textContent = `${button.textContent}?`;
    find("#sure-text").textContent = button.dataset.question ?? "";
    dialog.returnValue = "";
    dialog.showModal();
  });
  dialog.addEventListener("close", () => {
    if (dialog.returnValue) pressed?.form?.requestSubmit(pressed);
  });
}

connectInvitation();
connectQuestions();
new NameForm(find("#name"), () => location.reload());
