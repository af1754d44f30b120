/** What every page does: settings, dialogs, and getting ready to be offline. */

import { isLow, refill } from "../net/deal-stock.js";
import { sendResults, unsentResults } from "../net/results.js";
import { prefer, preferences } from "../play/preferences.js";
import { find, pageData } from "../play/text.js";

// The page and its first game come first.
const SETTLE_MS = 1500;
const STILL_LOW_MS = 60_000;

/** @type {{games: string[], worker: string}} */
const site = pageData("site");
let restock = 0;

function connectSettings() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
  for (const input of dialog.querySelectorAll("input")) {
    const value = preferences[/** @type {keyof typeof preferences} */ (input.name)];
    input.checked = value === true || value === input.value;
    input.addEventListener("change", () =>
      prefer(input.name, input.type === "radio" ? input.value : input.checked),
    );
  }
  addEventListener("click", ({ target }) => {
    // A click on a dialog itself, not on its content, is a click on the backdrop.
    if (target instanceof HTMLDialogElement) target.close();
    else if (target instanceof Element && target.closest("[data-action=settings]"))
      dialog.showModal();
  });
}

/** The address may name a deal, which goes along to the other language. */
function connectLanguages() {
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("a[lang]")
  )) {
    link.addEventListener("click", () => {
      const query = new URLSearchParams(location.search);
      query.set("language", link.lang);
      link.search = String(query);
    });
  }
}

async function catchUp() {
  clearTimeout(restock);
  await sendResults();
  try {
    for (const game of site.games.filter(isLow)) await refill(game, { canWait: true });
  } catch {
    // Offline, or the server is away.
  }
  // The server is away, or new and still proving its deals.
  if (site.games.some(isLow) || unsentResults().length) restock = setTimeout(catchUp, STILL_LOW_MS);
}

connectSettings();
connectLanguages();
addEventListener("online", catchUp);
setTimeout(() => {
  navigator.serviceWorker?.register(site.worker).catch(() => {});
  catchUp();
}, SETTLE_MS);
