/** The pages of boards, standings and leagues, which the server renders. */

import "../site/chips.js";
import { pageData } from "../site/text.js";
import { followBoard } from "./live-parts.js";

const board = pageData("live-board");

/** Has the page's live parts drawn again. */
export const noteChange = board ? followBoard(board) : () => {};
