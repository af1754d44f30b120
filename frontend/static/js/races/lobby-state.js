/** Derives the lobby's texts and available buttons from a room's state. */

/** @import { Race, Room } from "./room.js" */
import { say } from "../site/text.js";

/** @param {Room} room @param {number} seats @param {boolean} isCountingDown */
export function lobbyState(room, seats, isCountingDown) {
  const { game, players, bot, race, may_start: mayStart } = room;
  const me = players.find(({ is_me }) => is_me);
  const host = players.find(({ is_host }) => is_host);
  const present = players.filter(({ is_present }) => is_present);
  const own = race?.racers.find(({ is_me }) => is_me);
  const isRunning = Boolean(race && !race.ended_at);
  const isRacing = Boolean(race?.socket);
  const isFull = present.length >= seats;
  const hasRival = Boolean(bot) || present.some(({ is_me }) => !is_me);
  const isHosting = Boolean(me?.is_host) && !isRunning;

  function headline() {
    // After a change of game, the heading names the new one.
    const isAboutRace = race && race.game === game;
    if (isAboutRace && own) return isRacing ? say("race_get_ready") : ownOutcome(race);
    if (isRunning) return say("race_under_way");
    if (!me) return host ? say("race_invited", { name: host.name }) : say("race_empty");
    if (isAboutRace) return winner(race);
    if (present.length > 1) return say("race_gathered", { count: present.length });
    return bot ? say("race_with_bot", bot) : say("race_alone");
  }

  function nextStep() {
    if (isRacing) return "";
    if (!me) return say(isFull ? "race_full" : "race_join");
    if (isRunning) return say(own ? "race_watch" : "race_next");
    if (!hasRival || !host) return say("race_invite");
    if (!me.is_host)
      return say(mayStart ? "race_need_not_wait" : "race_wait_for_host", { name: host.name });
    const away = players.filter(({ is_present }) => !is_present).map(({ name }) => name);
    if (away.length) return say("race_some_away", { names: away.join(", ") });
    const areReady = present.every(({ is_me, is_ready }) => is_me || is_ready);
    return say(areReady ? "race_all_ready" : "race_you_start");
  }

  return {
    headline: headline(),
    nextStep: `${own?.status === "held" ? say("race_why_held") : ""} ${nextStep()}`.trim(),
    isReady: Boolean(me?.is_ready),
    mayChooseGame: isHosting,
    maySeatBot: isHosting && !bot && !isFull,
    /** @type {Record<string, boolean>} */
    actions: {
      join: !me && !isFull,
      invite: Boolean(me) && !isRunning && !hasRival,
      start: mayStart && !race,
      rematch: mayStart && Boolean(race),
      ready: me?.is_host === false && hasRival && !isRacing && !isCountingDown,
      "call-time": Boolean(race?.may_call_time),
      "remove-bot": isHosting && Boolean(bot),
      leave: Boolean(me),
      share: true,
    },
  };
}

/** @param {Race} race */
function ownOutcome({ racers, starters }) {
  const { status, place } = racers.filter(({ is_me }) => is_me)[0];
  if (place === 1) return say("race_you_first");
  if (place) return say("race_you_placed", { place, count: starters });
  return say(`race_you_${status}`);
}

/** @param {Race} race */
function winner({ racers, has_winner }) {
  const first = racers.find(({ place }) => place === 1);
  if (first) return say("race_winner", { name: first.name });
  return say(has_winner ? "race_winner_gone" : "race_no_winner");
}
