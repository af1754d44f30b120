/** Starts a league's page: shares its link, polls for changes, and confirms destructive actions. */

import { NameForm } from "../accounts/name-form.js";
import { noteChange } from "../boards/board-page.js";
import { api, Refusal } from "../net/api.js";
import { reload } from "../site/freshness.js";
import { connectSharing } from "../site/sharing.js";
import { find, pageData } from "../site/text.js";

const POLL_MS = 4000;

/** Looked up each time, since the field is replaced when the link is renewed. */
const linkField = () => /** @type {HTMLInputElement} */ (find("#invitation-link input"));

/** Polls the league, because the board's socket does not report its members, name or link. @param {string} [known] */
async function followLeague(known) {
  const path = `leagues/${pageData("league").id}`;
  const answer = document.hidden ? null : await api("GET", path).catch((error) => error);
  if (answer instanceof Refusal && answer.status === 404) return reload();
  const now = answer && !(answer instanceof Error) ? summary(answer) : known;
  if (now !== known) noteChange();
  setTimeout(followLeague, POLL_MS, now);
}

/** @param {{name: string, invitation: string, members: {name: string}[]}} league */
const summary = ({ name, invitation, members }) =>
  JSON.stringify([name, invitation, members.map((member) => member.name)]);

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

addEventListener("focusin", ({ target }) => target === linkField() && linkField().select());
connectSharing(find("#share-invitation"), find("#invite .copy"), () => ({
  text: linkField().dataset.text,
  url: linkField().value,
}));
connectQuestions();
new NameForm(find("#name"), () => reload());
setTimeout(followLeague, POLL_MS, summary(pageData("league")));
