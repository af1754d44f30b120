/** Shows a won daily's medal, streak and percentile, and shares the result. Loaded once a run has begun. */

/** @import { Award } from "./award.js" */
/** @import { Trust } from "../boards/trust.js" */
import { showTrust } from "../boards/trust.js";
import { api, Refusal } from "../net/api.js";
import { connectSharing } from "../site/sharing.js";
import { find, formatPercent, formatTime, say } from "../site/text.js";
import { awardLines, showAward } from "./award.js";

/**
 * @typedef {{run: string, ms: number, assisted: boolean, copied: boolean, rank: number | null, total: number | null, award: Award | null}} Outcome
 * @typedef {Trust & {me: Outcome | null, unranked: string | null, streak: number, month: {days: number, next_trophy: number | null}, is_guest: boolean, is_hidden: boolean}} Own
 * @typedef {{game: string, date: string, url: string, heading: string}} Daily
 */

const RETRY_MS = 2000;
const GROWS_AFTER_MS = 700;

export class Result {
  /** @type {Own | null} */
  #own = null;
  #daily;
  #isAsking = false;

  /** @param {Daily} daily */
  constructor(daily) {
    this.#daily = daily;
    const content = () => this.#content();
    connectSharing(find("#share"), find(".afterwards > .copy"), content, "share_copied");
  }

  async refresh() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      this.show(await api("GET", `dailies/${this.#daily.game}/${this.#daily.date}`));
    } catch (error) {
      const isFinal = error instanceof Refusal && error.status < 500;
      if (!isFinal) setTimeout(() => this.refresh(), RETRY_MS);
    }
    this.#isAsking = false;
  }

  /** @param {Own} own */
  show(own) {
    this.#own = own;
    const { me, unranked } = own;
    if (!me) return;
    showStreak(own.streak);
    const { days, next_trophy: goal } = own.month;
    find("#month-figure").hidden = !goal;
    find("#month-figure dd").textContent = `${days}/${goal}`;
    find("#rank-figure").hidden = !me.rank || (me.total ?? 0) < 2;
    find("#result-rank").textContent = String(me.rank ?? "–");
    find("#result-total").textContent =
      me.total && me.total > 1 ? say("of_total", { total: me.total }) : "";
    const whyNone = me.assisted ? "_assisted" : unranked === "held" ? "_held" : "";
    showAward(me.award, `no_medal${whyNone}`);
    find("#unranked").hidden = !unranked;
    find("#unranked").textContent = unranked ? say(`unranked_${unranked}`) : "";
    find("#assisted").hidden = !(me.assisted && me.rank) || me.copied;
    showTrust(own, me.copied && !unranked);
    find("#unlisted").hidden = !(own.is_hidden && me.rank);
    find("#share").removeAttribute("disabled");
  }

  /** Updates the player's rank from the live board. @param {number} rank @param {number} total @param {{assisted: boolean, verified: boolean}} entry */
  showPlace(rank, total, { assisted, verified }) {
    if (!this.#own?.me) return;
    // A moderator or a duel has changed what the win counts as, so fetch everything again.
    const isChanged = assisted !== this.#own.me.assisted || verified !== this.#own.verified;
    if (this.#own.unranked || isChanged) this.refresh();
    else this.show({ ...this.#own, me: { ...this.#own.me, rank, total } });
  }

  #content() {
    if (!this.#own?.me) return null;
    const { me, streak } = this.#own;
    const time = formatTime(me.ms, 2);
    const lines = [
      this.#daily.heading,
      `⏱️ ${me.assisted ? say("share_assisted", { time }) : time}`,
      ...awardLines(me.award),
      me.rank ? percentileOf(me) && `🏆 ${percentileOf(me)}` : say("share_unranked"),
      streak && `🔥 ${say(streak > 1 ? "share_streak" : "share_streak_one", { count: streak })}`,
    ];
    const url = `${location.origin}${this.#daily.url}?by=${me.run}`;
    return { text: lines.filter(Boolean).join("\n"), url };
  }
}

/** A streak that has not been shown yet counts up from yesterday's. @param {number} days */
function showStreak(days) {
  const [figure, count] = [find("#streak-figure"), find("#result-streak")];
  if (figure.dataset.days === String(days)) return;
  const grows = figure.hidden && days > 1 && "grows" in figure.dataset;
  figure.dataset.days = String(days);
  figure.hidden = !days;
  count.textContent = String(grows ? days - 1 : days || "–");
  if (!grows) return;
  setTimeout(() => {
    count.textContent = figure.dataset.days ?? "";
    figure.classList.add("grows");
  }, GROWS_AFTER_MS);
}

/** Words a rank as `Place.percentile` does. The server's figure would lag behind the live board. @param {Outcome} outcome */
function percentileOf({ rank, total }) {
  if (!rank || !total || total === 1) return "";
  const beaten = Math.floor((100 * (total - rank)) / (total - 1)) / 100;
  if (rank === 1 || !beaten) return say(rank === 1 ? "first_of" : "one_of", { total });
  return say("ahead_of", { share: formatPercent(beaten) });
}
