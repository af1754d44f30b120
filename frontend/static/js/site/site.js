/** What every page does: settings, dialogs, forms, delivering what waits, and stocking up for offline use. */

import { sortGamesByPlayer } from "../freeplay/game-owners.js";
import { isLow, refill } from "../freeplay/offline-deals.js";
import { Refusal } from "../net/api.js";
import { startDelivery } from "../net/delivery.js";
import { cookie, markVisitor } from "../net/player.js";
import { watch } from "../net/storage.js";
import { keepFresh } from "./freshness.js";
import { connectLanguages } from "./languages.js";
import { remark, showNews } from "./news.js";
import { followPreferences, prefer, preferences, takeStored } from "./preferences.js";
import { find, pageData, say } from "./text.js";

// The page and its first game come first.
const SETTLE_MS = 1500;
const STILL_LOW_MS = 60_000;

/** @type {{games: string[], worker: string}} */
const site = pageData("site");
let restock = 0;

function connectSettings() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
  for (const input of dialog.querySelectorAll("input")) {
    followPreferences(() => {
      const value = preferences[/** @type {keyof typeof preferences} */ (input.name)];
      input.checked = value === true || value === input.value;
    });
    input.addEventListener("change", () =>
      prefer(input.name, input.type === "radio" ? input.value : input.checked),
    );
  }
  watch("preferences", takeStored);
  // A page that Back brings up has missed what other pages stored.
  addEventListener("pageshow", takeStored);
  addEventListener("click", ({ target }) => {
    // A click on a dialog itself, not on its content, is a click on the backdrop.
    if (target instanceof HTMLDialogElement) target.close();
    else if (target instanceof Element && target.closest("[data-action=settings]"))
      dialog.showModal();
  });
}

/** Signing up in another tab changes the CSRF token. The one that the form came with tells a repeat. */
function connectForms() {
  addEventListener("submit", (event) => {
    if (navigator.onLine || !(/** @type {Element} */ (event.target).matches("[method=post]")))
      return;
    // The browser's own error page would take what was typed.
    event.preventDefault();
    remark("form", say("form_offline"));
  });
  addEventListener("online", () => remark("form", ""));
  addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    const drawnWith = formData.get("csrfmiddlewaretoken");
    if (!drawnWith || !cookie("csrftoken")) return;
    markVisitor();
    formData.set("ticket", drawnWith);
    formData.set("csrfmiddlewaretoken", cookie("csrftoken"));
  });
}

async function stockUp() {
  clearTimeout(restock);
  try {
    for (const game of site.games.filter(isLow)) await refill(game, { canWait: true });
  } catch (fault) {
    if (fault instanceof Refusal && fault.code === "cookies") return;
  }
  // The server is away, or new and still proving its deals.
  if (site.games.some(isLow)) restock = setTimeout(stockUp, STILL_LOW_MS);
}

async function installWorker() {
  await navigator.serviceWorker?.register(site.worker);
}

sortGamesByPlayer();
connectSettings();
connectForms();
showNews();
connectLanguages();
keepFresh();
startDelivery();
addEventListener("online", stockUp);
setTimeout(() => {
  installWorker().catch(() => {});
  stockUp();
}, SETTLE_MS);
