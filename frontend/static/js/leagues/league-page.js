/** Starts a club's pages: shares a link, polls for changes, and confirms destructive actions. */

import { noteChange } from "../boards/board-page.js";
import { api, Refusal } from "../net/api.js";
import { reload } from "../site/freshness.js";
import { connectSharing } from "../site/sharing.js";
import { find, pageData } from "../site/text.js";

const POLL_MS = 4000;

/** Looked up each time, since the field is replaced when the link is renewed. */
const linkField = () => /** @type {HTMLInputElement} */ (find("#shared-link input"));

/**
 * Polls the club, because the board's socket does not report its members, name, link or plans.
 * @param {{id: string, version: number}} club
 */
async function followClub({ id, version }) {
  const path = `leagues/${id}/version`;
  const answer = document.hidden ? null : await api("GET", path).catch((error) => error);
  if (answer instanceof Refusal && answer.status === 404) return reload();
  const now = answer?.version ?? version;
  if (now !== version) noteChange();
  setTimeout(followClub, POLL_MS, { id, version: now });
}

/** @param {HTMLDialogElement} dialog */
function connectQuestions(dialog) {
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

/** @param {HTMLElement} button */
function connectLink(button) {
  addEventListener("focusin", ({ target }) => target === linkField() && linkField().select());
  connectSharing(button, find(".sharing .copy"), () => ({
    text: linkField().dataset.text,
    url: linkField().value,
  }));
}

const shareButton = document.getElementById("share-link");
if (shareButton) connectLink(shareButton);
const question = document.getElementById("sure");
if (question instanceof HTMLDialogElement) connectQuestions(question);
if (pageData("league")) setTimeout(followClub, POLL_MS, pageData("league"));
