/** Starts the page that creates a room for the chosen game. */

import "../site/site.js";
import { api } from "../net/api.js";
import { leaveFor } from "../site/freshness.js";
import { errorText, find } from "../site/text.js";

const games = find("#games");

/** @param {string | undefined} game */
async function makeRoom(game) {
  if (games.getAttribute("aria-busy")) return;
  games.setAttribute("aria-busy", "true");
  try {
    leaveFor(`${(await api("POST", "rooms", { game })).id}/`);
  } catch (error) {
    find("#message").textContent = errorText(error);
    games.removeAttribute("aria-busy");
  }
}

for (const button of games.querySelectorAll("button")) {
  button.addEventListener("click", () => makeRoom(button.dataset.game));
  button.disabled = false;
}
// The back button can bring the page back as it was left.
addEventListener("pageshow", () => games.removeAttribute("aria-busy"));
