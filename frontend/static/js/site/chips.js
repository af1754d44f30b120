/** Starts a page that has rows of choices, and scrolls each row to its chosen item. */

import "./site.js";
import { findAll } from "./text.js";

for (const chosen of findAll(".chips [aria-current]")) {
  const row = /** @type {HTMLElement} */ (chosen.parentElement);
  row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
}
