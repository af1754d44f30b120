/** The pages of boards, standings and leagues, which the server renders. */

import "./site.js";
import { pageData } from "../play/text.js";
import { followBoard } from "./live-parts.js";

for (const chosen of document.querySelectorAll(".chips [aria-current]")) {
  if (!(chosen instanceof HTMLElement && chosen.parentElement)) continue;
  const row = chosen.parentElement;
  row.scrollLeft = chosen.offsetLeft - (row.clientWidth - chosen.offsetWidth) / 2;
}

const board = pageData("live-board");
if (board) followBoard(board);
