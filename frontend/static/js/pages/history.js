/** The profile and the archive, where a phone shows only part of the row of variants. */

import "./site.js";

const chosen = document.querySelector(".chips [aria-current]");
if (chosen instanceof HTMLElement && chosen.parentElement) {
  const row = chosen.parentElement;
  row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
}
