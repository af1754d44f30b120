/** Lets a daily's player choose a ghost: the progress of a recorded run. */

/** @import { Table } from "../table/table.js" */
/** @import { Ghost } from "./ghost-strip.js" */
import { api } from "../net/api.js";
import { load, save } from "../net/storage.js";
import { errorText, find, formatTime, say } from "../site/text.js";
import { ghostStrip, nameOf } from "./ghost-strip.js";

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

/** Connects the form in `replays/ghost.html`. The address may name a run, as `?ghost=…`, and so may a challenge. @param {Table} table @param {{game: string, date: string}} daily */
export function offerGhosts(table, { game, date }) {
  const choice = /** @type {HTMLSelectElement} */ (find("#ghost"));
  const kinds = [...choice.options].map(({ value }) => value);
  followWinners(choice);
  const show = ghostStrip(table);

  async function loadGhost() {
    const rival = choice.value;
    const path = `dailies/${game}/${date}/ghosts/${rival}`;
    const answer = rival ? await api("GET", path).catch((error) => error) : null;
    if (rival !== choice.value) return;
    const ghost = answer instanceof Error ? null : answer;
    if (ghost && !kinds.includes(rival)) choice.selectedOptions[0].text = nameOf(ghost);
    find("#ghost-note").textContent = describe(answer);
    show(ghost);
  }

  const asked = new URLSearchParams(location.search).get("ghost")?.match(/^\w{1,32}$/)?.[0];
  const linked = asked ?? document.querySelector("[data-ghost]")?.getAttribute("data-ghost");
  if (linked && !kinds.includes(linked)) choice.add(new Option("…", linked));
  function choose() {
    if (kinds.includes(choice.value)) save("ghost", choice.value);
    loadGhost();
  }
  choice.addEventListener("change", choose);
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
