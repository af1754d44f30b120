/**
 * What the coach has learnt of one deal. Every start of a winnable line is winnable, and every
 * sequel of a lost one is lost. So an answer holds whatever was played while it was on its way.
 */

/** @typedef {{verdict: "lost", back_to: number, mistake: string | null, reason: string | null, cards: number[]}} Loss */

/** @param {readonly string[]} line @param {readonly string[]} start */
const startsWith = (line, start) => start.every((move, n) => move === line[n]);

export class Findings {
  /** @type {string[]} */
  #winnable = [];
  /** @type {{line: string[], loss: Loss} | null} */
  #lost = null;
  /** The last line that got no verdict. @type {string | null} */
  #doubted = null;

  /** @param {number} deal */
  constructor(deal) {
    this.deal = deal;
  }

  /** @param {string[]} line @param {Loss | {verdict: "won" | "unknown"}} answer */
  add(line, answer) {
    if (answer.verdict === "lost") {
      this.#winnable = line.slice(0, answer.back_to);
      this.#lost = {
        line: answer.mistake ? line.slice(0, answer.back_to + 1) : line,
        loss: answer,
      };
    } else if (answer.verdict === "won") this.#winnable = line;
    else this.#doubted = line.join();
  }

  forgetDoubt() {
    this.#doubted = null;
  }

  /** @param {readonly string[]} line */
  lossIn(line) {
    return this.#lost && startsWith(line, this.#lost.line) ? this.#lost.loss : null;
  }

  /** Whether asking about the line would tell nothing new. @param {readonly string[]} line */
  covers(line) {
    const isJudged = startsWith(this.#winnable, line) || this.lossIn(line) !== null;
    return isJudged || line.join() === this.#doubted;
  }
}
