/** Stops free play's clock while the player is not looking at the cards. */

/** @import { Table } from "../table/table.js" */

// With less than this in view, a swipe on the cards scrolls the page.
const MOSTLY_IN_VIEW = 0.9;
const OUT_OF_VIEW = 0.2;

/** @param {Table} table @param {() => void} onChange */
export function stopClockWhenAway({ clock, element }, onChange) {
  clock.suspend("hidden", document.hidden);
  document.addEventListener("visibilitychange", () => {
    clock.suspend("hidden", document.hidden);
    onChange();
  });
  new MutationObserver(() => {
    clock.suspend("dialog", document.querySelector("dialog[open]") !== null);
    onChange();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  new IntersectionObserver(
    (entries) => {
      const inView = entries[entries.length - 1].intersectionRatio;
      element.classList.toggle("scrolled", inView < MOSTLY_IN_VIEW);
      clock.suspend("scrolled", inView < OUT_OF_VIEW);
    },
    { threshold: [OUT_OF_VIEW, MOSTLY_IN_VIEW] },
  ).observe(element);
}
