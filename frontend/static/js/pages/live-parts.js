/** Redraws parts of a page while a board changes. */

import { follow } from "../net/following.js";
import { Socket } from "../net/socket.js";

/** Runs `redraw`, and gives the focus back to the link that had it. @param {Element} part @param {() => void} redraw */
export function keepingFocus(part, redraw) {
  const focused = document.activeElement;
  const href = focused instanceof HTMLAnchorElement && part.contains(focused) && focused.href;
  redraw();
  [...part.querySelectorAll("a")]
    .find((link) => link.href === href)
    ?.focus({ preventScroll: true });
}

/** Fetches the page again for its `[data-live]` parts. @param {{socket: string, total: number}} board as the page was rendered */
export function followBoard({ socket, total }) {
  const panel = document.querySelector(".leaderboard");
  const noteChange = follow(redrawParts);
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
}

async function redrawParts() {
  const response = await fetch(location.href);
  // The viewer has left the league, or been removed from it.
  if (response.status === 404) return location.reload();
  if (!response.ok) throw new Error(`the page answered ${response.status}`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const now = fresh.getElementById(part.id);
    if (now && !now.isEqualNode(part))
      keepingFocus(part, () => part.replaceChildren(...now.childNodes));
  }
}
