/** Redraws parts of a page while a board changes. */

import { shownPlayer } from "../net/player.js";
import { Socket } from "../net/socket.js";
import { isBeingUsed, reload, whenStale } from "../site/freshness.js";
import { follow } from "./following.js";

const PAGE_TIMEOUT_MS = 15_000;
// The socket is one daily's, and a page also shows other games, and the date.
const REDRAW_MS = 60_000;

/** Runs `redraw`, and gives the focus back to the link that had it. @param {Element} part @param {() => void} redraw */
export function keepingFocus(part, redraw) {
  const focused = document.activeElement;
  const href = focused instanceof HTMLAnchorElement && part.contains(focused) && focused.href;
  redraw();
  [...part.querySelectorAll("a")]
    .find((link) => link.href === href)
    ?.focus({ preventScroll: true });
}

/** This page as the server would draw it now. If it is gone or another player's, it is reloaded. */
export async function fetchPage() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PAGE_TIMEOUT_MS);
  const response = await fetch(location.href, { signal: patience.signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const isAnothers = response.ok && page.body.dataset.player !== shownPlayer();
  if (response.status === 404 || isAnothers) reload();
  if (!response.ok || isAnothers) throw new Error(`the page answered ${response.status}`);
  return page;
}

/**
 * Fetches the page again for its `[data-live]` parts.
 * @param {{socket: string, total: number}} board as the page was rendered
 * @returns {() => void} says that something else on the page has changed
 */
export function followBoard({ socket, total }) {
  const panel = document.querySelector(".leaderboard");
  const noteChange = follow(() => redrawParts(socket));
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
      keepingFocus(part, () => part.replaceChildren(...now.childNodes));
  }
}

/** Without the CSRF tokens, which differ every time. @param {Element} part */
const markupOf = (part) => part.innerHTML.replace(/(csrfmiddlewaretoken" value=")\w+/g, "$1");
