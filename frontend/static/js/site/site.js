/** Starts what every page has: settings, notices, form guards, the outbox and offline support. */

import { sortGamesByPlayer } from "../freeplay/game-owners.js";
import { isLow, refill } from "../freeplay/offline-deals.js";
import { cookie, markVisitor } from "../net/player.js";
import { load, watch } from "../net/storage.js";
import { startDelivery } from "./delivery.js";
import { watchFreshness } from "./freshness.js";
import { connectLanguages } from "./languages.js";
import { remark, showNews } from "./news.js";
import { followPreferences, prefer, preferences, takeStored } from "./preferences.js";
import { find, findAll, pageData, say } from "./text.js";

// Offline support starts this late, so that it does not slow the page and its first game.
const SETTLE_MS = 1500;
const STILL_LOW_MS = 60_000;

/** @type {{games: string[], worker: string}} */
const site = pageData("site");
let nextRefill = 0;

function connectSettings() {
  const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
  for (const input of /** @type {HTMLInputElement[]} */ (
    findAll("#settings input, input.setting")
  )) {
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

/** Blocks forms while offline, and sends the newest CSRF token, which another tab may have changed. */
function connectForms() {
  addEventListener("submit", (event) => {
    if (navigator.onLine || !(/** @type {Element} */ (event.target).matches("[method=post]")))
      return;
    // The browser's error page would lose what was typed.
    event.preventDefault();
    remark("form", say("form_offline"));
  });
  addEventListener("online", () => remark("form", ""));
  addEventListener("formdata", (event) => {
    const { formData } = /** @type {FormDataEvent} */ (event);
    const renderedToken = formData.get("csrfmiddlewaretoken");
    if (!renderedToken || !cookie("csrftoken")) return;
    markVisitor();
    formData.set("ticket", renderedToken); // lets the server recognise a repeat
    formData.set("csrfmiddlewaretoken", cookie("csrftoken"));
  });
}

/** Stores deals, pages and files. A site in a rush refuses the first request, and then all wait. */
async function prepareForOffline() {
  clearTimeout(nextRefill);
  const [first, ...others] = site.games.filter(isLow);
  let failure = first && (await storeDeals([first]));
  if (failure?.status !== 503) navigator.serviceWorker?.register(site.worker).catch(() => {});
  failure ||= await storeDeals(others);
  // The server is busy or unreachable, or has not proved enough deals yet.
  if (failure?.code !== "cookies" && site.games.some(isLow))
    nextRefill = setTimeout(prepareForOffline, STILL_LOW_MS * (1 + Math.random()));
}

/** @param {string[]} games @returns {Promise<any>} what went wrong, if anything did */
async function storeDeals(games) {
  try {
    for (const game of games) await refill(game, { canWait: true });
  } catch (error) {
    return error;
  }
}

sortGamesByPlayer();
connectSettings();
connectForms();
showNews();
connectLanguages();
watchFreshness();
startDelivery();
addEventListener("online", prepareForOffline);
setTimeout(() => {
  prepareForOffline();
  if (load("reminder"))
    import("../reminders/subscription.js").then(({ keepTrue }) => keepTrue()).catch(() => {});
}, SETTLE_MS);
