/** Draws a ghost's progress beside the player's, timed by the table's clock. */

/** @import { Table } from "../table/table.js" */
import { progress } from "../engine/progress.js";
import { Rivals } from "../runs/rivals.js";
import { formatTime, say } from "../site/text.js";

/** @typedef {{run: string | null, name: string | null, is_won: boolean, ms: number, times: number[], percents: number[]}} Ghost */

const TICK_MS = 250;

/** @param {Ghost} ghost */
export const nameOf = ({ run, name }) => name ?? say(run ? "ghost_hidden" : "ghost_solver");

/** The ghost's progress bar at that time. @param {Ghost} ghost @param {number} ms */
function standing(ghost, ms) {
  const percent = ghost.percents[ghost.times.findLastIndex((time) => time <= ms)] ?? 0;
  const rival = { name: nameOf(ghost), percent };
  if (ms < ghost.ms) return rival;
  return ghost.is_won
    ? { ...rival, status: "won", label: formatTime(ghost.ms, 2) }
    : { ...rival, status: "given_up", label: say("ghost_gave_up") };
}

/** @param {Table} table @returns {(ghost: Ghost | null) => void} sets the ghost to race, or none */
export function ghostStrip(table) {
  const strip = new Rivals(table.element);
  /** @type {Ghost | null} */
  let ghost = null;
  let timer = 0;

  function show() {
    clearTimeout(timer);
    if (!ghost || !table.game) return strip.show([]);
    const percent = table.game.finish ? 100 : progress(table.game.position);
    strip.show([{ name: say("ghost_me"), percent, isMe: true }, standing(ghost, table.clock.ms)]);
    timer = setTimeout(show, TICK_MS);
  }

  for (const event of ["opened", "changed", "closed"]) table.element.addEventListener(event, show);
  return (chosen) => {
    ghost = chosen;
    show();
  };
}
