/** Draws the room's two lists: its players, and the race's standings. */

/** @import { Race, Racer, Room } from "./room.js" */
import { element, find, formatTime, say } from "../site/text.js";

/** @param {Record<string, boolean>} tags */
const tagged = (tags) =>
  Object.keys(tags)
    .filter((key) => tags[key])
    .map((key) => say(key))
    .join(", ");

/** @param {HTMLElement} list @param {Room} room */
export function showPlayers(list, { players, bot }) {
  const items = players.map(({ name, is_me, is_host, is_present, is_ready, wins }) => {
    const isReady = is_ready && is_present && !is_host;
    const tags = { you: is_me, race_host: is_host, race_ready: isReady, race_away: !is_present };
    const item = document.createElement("li");
    item.append(element("span", name), " ", element("small", tagged(tags)));
    if (wins) {
      const score = element("b", String(wins));
      score.title = say("race_wins", { count: wins });
      score.setAttribute("role", "img");
      score.setAttribute("aria-label", score.title);
      item.append(score);
    }
    item.classList.toggle("away", !is_present);
    item.classList.toggle("ready", isReady);
    return item;
  });
  if (bot) {
    const item = document.createElement("li");
    item.append(element("span", bot.name), " ", element("small", say("race_bot")));
    items.push(item);
  }
  list.replaceChildren(...items);
}

/** A time, a percentage, or why there is neither. @param {Racer} racer @param {number} decimals */
export function outcome({ status, progress, ms }, decimals) {
  if (status === "won") return formatTime(ms ?? 0, decimals);
  return status === "playing" ? `${progress}%` : say(`race_${status}`);
}

/** The race's standings. Rows are reused, so that bars animate and links keep the focus. */
export class Standings {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #list;
  #pattern;
  #links;

  /** @param {HTMLElement} list @param {Record<string, string>} links addresses with `links.key` for the run */
  constructor(list, links) {
    this.#list = list;
    this.#links = links;
    this.#pattern = find("li", /** @type {HTMLTemplateElement} */ (find("#racer")).content);
  }

  /** @param {Race | null} race */
  show(race) {
    /** @param {Racer} racer */
    const key = ({ place, status, progress }) =>
      place ?? (status === "playing" ? 200 : 400) - progress;
    const racers = [...(race?.racers ?? [])].sort((a, b) => key(a) - key(b));
    const rows = racers.map((racer) => this.#row(racer, Boolean(race?.may_see_cards)));
    this.#rows = new Map(racers.map(({ run }, n) => [run, rows[n]]));
    const shown = this.#list.children;
    for (const [n, row] of rows.entries()) {
      if (shown[n] !== row) this.#list.insertBefore(row, shown[n] ?? null);
    }
    while (shown.length > rows.length) shown[rows.length].remove();
    this.#list.hidden = !rows.length;
  }

  /** @param {Racer} racer @param {boolean} maySeeCards */
  #row(racer, maySeeCards) {
    const { run, status, is_me, is_bot, moves } = racer;
    const row = this.#rows.get(run) ?? /** @type {HTMLElement} */ (this.#pattern.cloneNode(true));
    const isAway = status === "playing" && !racer.is_present;
    row.dataset.status = status;
    row.classList.toggle("me", is_me);
    row.classList.toggle("first", racer.place === 1);
    row.style.setProperty("--progress", String(racer.progress / 100));
    find(".place", row).textContent = String(racer.place ?? "");
    find(".who span", row).textContent = racer.name;
    find(".who small", row).textContent = tagged({
      you: is_me,
      race_bot: is_bot,
      race_away: isAway,
    });
    find(".outcome", row).textContent = outcome(racer, 2);
    find(".moves", row).textContent =
      racer.progress === 100 ? say("race_moves", { count: moves ?? 0 }) : `${racer.progress}%`;
    find(".more", row).hidden = status === "playing";
    for (const link of row.querySelectorAll("a")) {
      link.href = this.#links[link.dataset.to ?? ""].replace(this.#links.key, run);
      link.hidden = !maySeeCards || is_bot || (status === "held" && !is_me);
      link.setAttribute("aria-label", `${link.textContent}: ${racer.name}`);
    }
    return row;
  }
}
