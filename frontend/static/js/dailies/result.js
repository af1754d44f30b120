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
 * @typedef {Trust & {me: Outcome | null, unranked: string | null, streak: number, is_guest: boolean, is_hidden: boolean}} Own
 * @typedef {{game: string, date: string, url: string, heading: string}} Daily
 */

const RETRY_MS = 2000;

export class Result {
  /** @type {Own | null} */
  #own = null;
  #daily;
  #isAsking = false;

  /** @param {Daily} daily */
  constructor(daily) {
    this.#daily = daily;
    const content = () => this.#content();
    connectSharing(find("#share"), find(".afterwards .copy"), content, "share_copied");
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
    find("#result-streak").textContent = String(own.streak || "–");
    find("#result-rank").textContent = String(me.rank ?? "–");
    find("#result-total").textContent =
      me.total && me.total > 1 ? say("of_total", { total: me.total }) : "";
    find("#percentile").textContent = percentileOf(me);
    find("#percentile").hidden = !percentileOf(me);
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
    const { me, streak, is_hidden } = this.#own;
    const time = formatTime(me.ms, 2);
    const lines = [
      this.#daily.heading,
      `⏱️ ${me.assisted ? say("share_assisted", { time }) : time}`,
      ...awardLines(me.award),
      me.rank ? percentileOf(me) && `🏆 ${percentileOf(me)}` : say("share_unranked"),
      streak && `🔥 ${say(streak > 1 ? "share_streak" : "share_streak_one", { count: streak })}`,
    ];
    const url = `${location.origin}${this.#daily.url}${is_hidden ? "" : `?by=${me.run}`}`;
    return { text: lines.filter(Boolean).join("\n"), url };
  }
}

/** Words a rank as `Place.percentile` does. The server's figure would lag behind the live board. @param {Outcome} outcome */
function percentileOf({ rank, total, award }) {
  if (!rank || !total) return "";
  // A lone winner has the medal times to measure up to.
  if (total === 1) return award?.medal || award?.next_medal ? "" : say("only_winner");
  const beaten = Math.floor((100 * (total - rank)) / (total - 1)) / 100;
  if (rank === 1 || !beaten) return say(rank === 1 ? "first_of" : "one_of", { total });
  return say("ahead_of", { share: formatPercent(beaten) });
}
