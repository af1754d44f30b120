/** Refreshes the `[data-live]` parts of a server-rendered page when its board changes. */

import { abortAfter } from "../net/api.js";
import { shownPlayer } from "../net/player.js";
import { Socket } from "../net/socket.js";
import { isBeingUsed, reload, whenStale } from "../site/freshness.js";
import { throttleRefresh } from "./throttle.js";

const PAGE_TIMEOUT_MS = 15_000;
// The socket covers one daily, but the page also shows other games and the date.
const REDRAW_MS = 60_000;

/** Runs `redraw`, and gives the focus back to the link that had it. @param {Element} part @param {() => void} redraw */
export function preservingFocus(part, redraw) {
  const focused = document.activeElement;
  const href = focused instanceof HTMLAnchorElement && part.contains(focused) && focused.href;
  redraw();
  [...part.querySelectorAll("a")]
    .find((link) => link.href === href)
    ?.focus({ preventScroll: true });
}

/** Fetches this page again. Reloads instead if it is gone or now belongs to another player. */
export async function fetchPage() {
  const response = await fetch(location.href, { signal: abortAfter(PAGE_TIMEOUT_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isAnothers = response.ok && page.body.dataset.player !== shownPlayer();
  if (response.status === 404 || isAnothers) reload();
  if (!response.ok || isAnothers) throw new Error(`the page answered ${response.status}`);
  return page;
}

/**
 * Refreshes the page's live parts whenever the board's socket reports a change.
 * @param {{socket: string, total: number}} board as the page was rendered
 * @returns {() => void} to be called when something else on the page has changed
 */
export function followBoard({ socket, total }) {
  const panel = document.querySelector(".live-mark")?.closest(".leaderboard");
  const noteChange = throttleRefresh(() => redrawParts(socket));
  let isFirst = true;
  new Socket(
    socket,
    (top) => {
      panel?.classList.add("live");
      if (!isFirst || top.total !== total) noteChange();
      isFirst = false;
    },
    () => panel?.classList.remove("live"),
  );
  setInterval(noteChange, REDRAW_MS);
  whenStale((cause) => (cause === "time" ? noteChange() : reload()));
  return noteChange;
}

/** @param {string} socket the board that the page follows */
async function redrawParts(socket) {
  const fresh = await fetchPage();
  if (document.querySelector("dialog[open]")) throw new Error("a question is being answered");
  const board = JSON.parse(fresh.getElementById("live-board")?.textContent ?? "null");
  if (board?.socket !== socket && !isBeingUsed()) return reload();
  document.title = fresh.title;
  for (const part of document.querySelectorAll("[data-live]")) {
    const now = fresh.getElementById(part.id);
    if (now && markupOf(now) !== markupOf(part) && !isBeingUsed(part))
      preservingFocus(part, () => part.replaceChildren(...now.childNodes));
  }
}

/** The element's HTML without CSRF tokens, which differ on every request. @param {Element} part */
const markupOf = (part) => part.innerHTML.replace(/(csrfmiddlewaretoken" value=")\w+/g, "$1");
