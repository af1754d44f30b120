/** Starts the server-rendered pages of boards, standings and leagues. */

import "../site/chips.js";
import { pageData } from "../site/text.js";
import { followBoard } from "./live-parts.js";

const board = pageData("live-board");

/** Schedules a refresh of the page's `[data-live]` parts. */
export const noteChange = board ? followBoard(board) : () => {};
