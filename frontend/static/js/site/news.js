/** Shows dismissible notices at the top of every page, such as about moves that could not be sent. */

import { allNews, NEWS } from "../net/news.js";
import { save, watch } from "../net/storage.js";
import { element, find, formatTime, say } from "./text.js";

const NEXT_PAGE = "kabale.next-page";
const DOUBLE_TAP_MS = 400;

/** Notices that only this page shows, by subject. @type {Map<string, string>} */
const remarks = new Map();
let isHeld = false;

/** @param {string} subject a later remark on it replaces this one @param {string} text empty takes it back */
export function remark(subject, text) {
  if (text) remarks.set(subject, text);
  else remarks.delete(subject);
  draw();
}

/** Stores a notice for the next page that this tab loads. @param {string} text */
export function tellNextPage(text) {
  try {
    sessionStorage.setItem(NEXT_PAGE, text);
  } catch {
    // The storage is blocked, so the notice is lost.
  }
}

export const passOnRemarks = () => tellNextPage([...remarks.values()].join(" "));

function takeFromLastPage() {
  try {
    const text = sessionStorage.getItem(NEXT_PAGE);
    sessionStorage.removeItem(NEXT_PAGE);
    return text ?? "";
  } catch {
    return "";
  }
}

/** @param {string} text @param {() => void} dismiss */
function row(text, dismiss) {
  const [box, button] = [element("div"), element("button", say("dismiss"))];
  button.className = "button";
  button.addEventListener("click", () => {
    // Keep the row briefly, so that a double tap does not hit what would move into its place.
    box.style.opacity = "0.4";
    isHeld = true;
    setTimeout(() => {
      isHeld = false;
      draw();
    }, DOUBLE_TAP_MS);
    dismiss();
  });
  box.append(element("p", text), button);
  return box;
}

function draw() {
  if (isHeld) return;
  const stored = allNews().map(([key, { message, game }]) =>
    row(say(message, { game }), () => save(key, undefined)),
  );
  const own = [...remarks].map(([subject, text]) => row(text, () => remark(subject, "")));
  find("#news").replaceChildren(...stored, ...own);
}

export function showNews() {
  const [text, place] = [takeFromLastPage(), document.querySelector("[data-takes-news]")];
  if (place) place.textContent = text;
  remark("last page", place ? "" : text);
  watch(NEWS, draw);
  addEventListener("pageshow", draw);
  addEventListener("win-delivered", (event) => {
    const { run, game, ms } = /** @type {CustomEvent} */ (event).detail;
    // That run's own page shows the result.
    if (document.body.dataset.run === run) return;
    remark(run, say("win_delivered", { game, time: formatTime(ms, 2) }));
  });
}
