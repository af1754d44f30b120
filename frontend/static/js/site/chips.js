/** A page with rows of choices, of which a phone shows only a part: the chosen one's. */

import "./site.js";

for (const chosen of document.querySelectorAll(".chips [aria-current]")) {
  if (!(chosen instanceof HTMLElement && chosen.parentElement)) continue;
  const row = chosen.parentElement;
  row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
}
