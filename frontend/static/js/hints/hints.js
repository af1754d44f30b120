/** Asks for a hint and shows it. Asking again plays it. */

/** @import { History } from "../engine/history.js" */
/** @import { Table } from "../table/table.js" */
import { guess } from "../engine/outlook.js";
import { postIdempotent } from "../net/api.js";
import { find, say } from "../site/text.js";
import { cardSign, moveByCards, withCardSigns } from "../table/speech.js";

/** @typedef {{verdict: "won" | "lost" | "unknown", move: string | null, back_to: number | null, reason?: string, cards?: number[]}} Advice */

const ANSWER_MS = 2900;

/**
 * The solver's hint outside a ranked run, or a guess if the server cannot be reached in time.
 * @param {{deal: number} | {run: string}} subject
 * @param {History} history
 * @returns {Promise<Advice>}
 */
export function hintOrGuess(subject, history) {
  const question = { ...subject, moves: history.line };
  return postIdempotent("hints", question, { timeout: ANSWER_MS }).catch(() => guessed(history));
}

/** @param {History} history @returns {Advice} */
export const guessed = ({ positions }) => ({
  verdict: "unknown",
  move: guess(positions),
  back_to: null,
});

export class Hints {
  #isAsking = false;
  #backTo = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @returns {Promise<void>} */
  async ask() {
    const { game, backend, input, notices } = this.#table;
    if (!game || !backend || game.finish || this.#isAsking) return;
    const { suggestion } = input;
    if (suggestion) return void this.#table.play(suggestion);
    const asked = game.history.line.join();
    const askedAfter = game.history.lastChoice();
    this.#isAsking = true;
    notices.remark(say("thinking"));
    const advice = await backend.hint(game.history);
    this.#isAsking = false;
    notices.dismiss();
    if (this.#table.game !== game) return;
    if (game.history.line.join() !== asked) {
      // If a card went home by itself meanwhile, the player is still waiting for a hint.
      return game.history.lastChoice() === askedAfter ? this.ask() : undefined;
    }
    if (!advice) notices.remark(say("no_hint_offline"));
    else if (advice.verdict === "lost") this.#offerWayBack(game.history, advice);
    else if (!advice.move) notices.remark(say("no_guess"));
    else {
      const move = moveByCards(game.position, advice.move, cardSign);
      const near = input.suggest(game.position, advice.move);
      const why = advice.reason ? ` ${advice.reason}` : "";
      const text = advice.verdict === "won" ? say("hint", { move }) + why : say("guess", { move });
      notices.remarkNear(text, near);
      this.#table.light(advice.cards ?? []);
    }
  }

  goBack() {
    this.#table.act((game) => game.undoTo(this.#backTo));
  }

  /** @param {History} history @param {Advice} advice */
  #offerWayBack({ line }, { back_to: backTo, reason = "", cards = [] }) {
    const table = this.#table;
    this.#backTo = backTo ?? 0;
    const count = line.length - this.#backTo;
    const label = say(count > 1 ? "go_back" : "go_back_one", { count });
    find("[data-action=go-back]").textContent = label;
    // A reason that names no card would only repeat the dialog's title.
    const why = cards.length ? reason : "";
    find("#lost-reason").replaceChildren(...withCardSigns(why));
    find("#lost-reason").hidden = !why;
    const asked = line.join();
    table.dialog("lost").onclose = () => {
      if (!why || table.game?.history.line.join() !== asked) return;
      table.notices.remark(why);
      table.light(cards);
    };
    table.dialog("lost").showModal();
  }
}
