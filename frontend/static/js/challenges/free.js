/** A friend's challenge in free play: the invitation, the ghost and the outcome. Loaded on demand. */

/** @import { Saved } from "../freeplay/saved-games.js" */
/** @import { Table } from "../table/table.js" */
import { unsentResults } from "../freeplay/results.js";
import { Refusal } from "../net/api.js";
import { ghostStrip } from "../replays/ghost-strip.js";
import { deliver } from "../site/delivery.js";
import { element, errorText, find, say } from "../site/text.js";
import { fetchCard, persist, take } from "./card.js";

const REMARK_MS = 8000;

export class FreeChallenge {
  #table;
  #showGhost;
  /** The game on the table. @type {Saved | null} */
  #saved = null;

  /** @param {Table} table */
  constructor(table) {
    table.element.append(/** @type {HTMLTemplateElement} */ (find("#challenge-parts")).content);
    this.#table = table;
    this.#showGhost = ghostStrip(table);
  }

  /** Call it with every game that comes on the table. @param {Saved} saved */
  follow(saved) {
    const before = this.#saved;
    this.#saved = saved;
    if (before?.key === saved.key && before.by === saved.by) return;
    find("#challenge-outcome").replaceChildren();
    this.#table.dialog("invited").close();
    this.#showGhost(null);
    let isFirst = true;
    if (saved.by) {
      persist(async () => {
        const mayTell = isFirst;
        isFirst = false;
        return !this.#isOnTable(saved) || this.#invite(saved, mayTell);
      });
    }
  }

  /** Shows the outcome in the result, once the server has the game. @param {Saved} saved */
  showOutcome(saved) {
    const outcome = find("#challenge-outcome");
    persist(async () => {
      if (!saved.by || !this.#isOnTable(saved)) return true;
      await deliver();
      if (unsentResults().some(({ key }) => key === saved.key)) {
        if (!outcome.hasChildNodes()) outcome.append(element("p", say("outcome_offline")));
        return false;
      }
      await take(saved.by, saved.deal.id);
      const card = await this.#card(saved.by);
      if (this.#isOnTable(saved)) outcome.replaceChildren(card ?? "");
      return card !== null;
    });
  }

  /** Returns false if the win to beat has not arrived yet. @param {Saved} saved @param {boolean} mayTell */
  async #invite(saved, mayTell) {
    const { by = "", deal } = saved;
    /** @param {string} text */
    const tell = (text) => this.#isOnTable(saved) && this.#table.notices.remark(text, REMARK_MS);
    const answer = await take(by, deal.id).catch((error) => {
      if (error instanceof Refusal) tell(errorText(error));
      throw error;
    });
    if (!answer.ghost) {
      if (mayTell) tell(answer.detail);
      return false;
    }
    const card = saved.isBegun ? null : await this.#card(by);
    if (!this.#isOnTable(saved)) return true;
    this.#showGhost(answer.ghost);
    // The clock starts with the first move, and a game that has begun is not interrupted.
    if (card && !this.#saved?.isBegun) {
      find("#challenge-invitation").replaceChildren(card);
      this.#table.dialog("invited").showModal();
    }
    return true;
  }

  /** @param {Saved} saved */
  #isOnTable = ({ key, by }) => this.#saved?.key === key && this.#saved.by === by;

  /** @param {string} key */
  #card = (key) => fetchCard(find("#invited").dataset.card?.replace("KEY", key) ?? "");
}
