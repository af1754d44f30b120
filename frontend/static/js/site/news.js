/** Tells the player what happened away from the page, such as to moves that were waiting. */

import { allNews, NEWS } from "../net/news.js";
import { save, watch } from "../net/storage.js";
import { element, find, formatTime, say } from "./text.js";

const NEXT_PAGE = "kabale.next-page";
const DOUBLE_TAP_MS = 400;

/** What only this page says, by subject. @type {Map<string, string>} */
const remarks = new Map();
let isHeld = false;

/** @param {string} subject a later remark on it replaces this one @param {string} text empty takes it back */
export function remark(subject, text) {
  if (text) remarks.set(subject, text);
  else remarks.delete(subject);
  draw();
}

/** For the page that this tab loads next. @param {string} text */
export function tellNextPage(text) {
  try {
    sessionStorage.setItem(NEXT_PAGE, text);
  } catch {
    // The storage is blocked, and the next page must speak for itself.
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
    // What moves up in its place must not get the second half of a double tap.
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
