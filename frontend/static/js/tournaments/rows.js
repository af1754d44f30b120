/** Draws a list of entrants: who has joined, how far they have come, or the table. */

/** @import { Progress, Racer, Standing, Tournament } from "./phase.js" */
import { find, formatPercent, formatTime, say, setText } from "../site/text.js";
import { hasResults, nameOf } from "./phase.js";

/**
 * @typedef {object} Row
 * @property {number} entrant
 * @property {string} name
 * @property {number | null} [place]
 * @property {string} [gain] the points of the last round
 * @property {string} [figure]
 * @property {number} [percent]
 * @property {string} [status]
 */

/** @typedef {{kind: "joined" | "progress" | "table", rows: Row[], own: Row | null, size: number}} Listing */

/** @param {Racer} racer @returns {Row} */
function progressRow({ entrant, name, status, percent, ms, place }) {
  /** @type {Record<string, string>} */
  const figures = { won: formatTime(ms ?? 0, 1), held: say("tournament_held"), absent: "–" };
  const figure =
    figures[status] ?? `${status === "playing" ? "" : "✕ "}${formatPercent(percent / 100)}`;
  return { entrant, name: nameOf({ name }), status, percent, place, figure };
}

/** @param {Standing} standing @returns {Row} */
function tableRow({ entrant, name, place, points, last }) {
  const gain = last?.points ? `+${last.points}` : "";
  const status = points ? "" : "scoreless";
  return { entrant, name: nameOf({ name }), place, gain, status, figure: String(points) };
}

/** @param {Standing} standing @returns {Row} */
const joinedRow = (standing) => ({ entrant: standing.entrant, name: nameOf(standing) });

/** @param {Tournament} tournament @param {Progress | null} progress of the open round @returns {Listing} */
export function listingOf(tournament, progress) {
  if (progress) {
    const { runs, me, size } = progress;
    return { kind: "progress", rows: runs.map(progressRow), own: me && progressRow(me), size };
  }
  const { standings, me, size, rounds, status } = tournament;
  const isFirst = rounds.filter((each) => each.is_closed && !each.is_void).length < 2;
  /** @param {Standing} standing */
  const scored = (standing) =>
    tableRow(isFirst || status === "ended" ? { ...standing, last: null } : standing);
  const [kind, row] = hasResults(tournament)
    ? /** @type {const} */ (["table", scored])
    : /** @type {const} */ (["joined", joinedRow]);
  return { kind, rows: standings.map(row), own: me && !me.is_removed ? row(me) : null, size };
}

/** Reuses the items, so that bars glide and a screen reader keeps its place. @param {HTMLElement} list @param {Row[]} rows @param {number} [own] the viewer's entrant */
export function drawRows(list, rows, own) {
  const pattern = /** @type {HTMLTemplateElement} */ (find("#entrant")).content;
  while (list.children.length > rows.length) list.lastElementChild?.remove();
  while (list.children.length < rows.length) list.append(find("li", pattern).cloneNode(true));
  for (const [n, row] of rows.entries()) {
    const item = /** @type {HTMLElement} */ (list.children[n]);
    Object.assign(item.dataset, { status: row.status ?? "", place: row.place ?? "" });
    item.classList.toggle("me", row.entrant === own);
    item.style.setProperty("--progress", String((row.percent ?? 0) / 100));
    item.style.setProperty("--length", String(row.name.length));
    setText(find(".place", item), String(row.place ?? ""));
    setText(find(".who", item), row.name);
    setText(find(".gain", item), row.gain ?? "");
    setText(find(".score", item), row.figure ?? "");
  }
}
