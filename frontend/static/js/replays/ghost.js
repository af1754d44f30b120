/** Shows a ghost: the progress of a recorded run, timed by the table's clock. */

/** @import { Table } from "../table/table.js" */
import { progress } from "../engine/progress.js";
import { api } from "../net/api.js";
import { load, save } from "../net/storage.js";
import { Rivals } from "../runs/rivals.js";
import { errorText, find, formatTime, say } from "../site/text.js";

/** @typedef {{run: string | null, name: string | null, is_won: boolean, ms: number, times: number[], percents: number[]}} Ghost */

const TICK_MS = 250;

/** @param {Ghost} ghost */
const nameOf = ({ run, name }) => name ?? say(run ? "ghost_hidden" : "ghost_solver");

/** The ghost's progress bar at that time. @param {Ghost} ghost @param {number} ms */
function standing(ghost, ms) {
  const percent = ghost.percents[ghost.times.findLastIndex((time) => time <= ms)] ?? 0;
  const rival = { name: nameOf(ghost), percent };
  if (ms < ghost.ms) return rival;
  return ghost.is_won
    ? { ...rival, status: "won", label: formatTime(ghost.ms, 2) }
    : { ...rival, status: "given_up", label: say("ghost_gave_up") };
}

/** Offers only the ghosts that the live board has enough winners for. @param {HTMLSelectElement} choice */
function followWinners(choice) {
  const board = find("#leaderboard");
  const options = [...choice.options].filter(({ dataset }) => dataset.needs);
  function offer() {
    let previous = choice.options[0];
    for (const option of options) {
      const isThere = Number(board.dataset.total) >= Number(option.dataset.needs);
      option.hidden = option.disabled = false;
      // Safari shows hidden options, so they are taken out.
      if (!isThere && !option.selected) option.remove();
      else if (!option.isConnected) previous.after(option);
      if (option.isConnected) previous = option;
    }
  }
  board.addEventListener("counted", offer);
  offer();
}

/** Connects the form in `replays/ghost.html`. The address may name a run, as `?ghost=…`. @param {Table} table @param {{game: string, date: string}} daily */
export function offerGhosts(table, { game, date }) {
  const choice = /** @type {HTMLSelectElement} */ (find("#ghost"));
  const kinds = [...choice.options].map(({ value }) => value);
  followWinners(choice);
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

  async function loadGhost() {
    const rival = choice.value;
    const path = `dailies/${game}/${date}/ghosts/${rival}`;
    const answer = rival ? await api("GET", path).catch((error) => error) : null;
    if (rival !== choice.value) return;
    ghost = answer instanceof Error ? null : answer;
    if (ghost && !kinds.includes(rival)) choice.selectedOptions[0].text = nameOf(ghost);
    find("#ghost-note").textContent = describe(answer);
    show();
  }

  const linked = new URLSearchParams(location.search).get("ghost")?.match(/^\w{1,32}$/)?.[0];
  if (linked && !kinds.includes(linked)) choice.add(new Option("…", linked));
  function choose() {
    if (kinds.includes(choice.value)) save("ghost", choice.value);
    loadGhost();
  }
  choice.addEventListener("change", choose);
  for (const event of ["opened", "changed", "closed"]) table.element.addEventListener(event, show);
  // This script comes late, and the player may have chosen before it.
  if (choice.value) return choose();
  choice.value = linked ?? load("ghost") ?? "";
  if (!choice.value) choice.selectedIndex = 0;
  loadGhost();
}

/** @param {Ghost | Error | null} answer */
function describe(answer) {
  if (!answer) return "";
  if (answer instanceof Error) return errorText(answer);
  const facts = { name: nameOf(answer), time: formatTime(answer.ms, 2) };
  return say(answer.is_won ? "ghost_won" : "ghost_quit", facts);
}
