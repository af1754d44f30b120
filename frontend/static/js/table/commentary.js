/** What the table says about a game: each move to a screen reader, and when no move is of use. */

/** @import { History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Notices } from "./notices.js" */
import { isStuck } from "../engine/outlook.js";
import { say } from "../site/text.js";
import { sound } from "./sound.js";
import { moveInWords, turnedUpInWords } from "./speech.js";

const LULL_MS = 400;
const SLICE_MS = 5;
const MOVES_SPOKEN = 4;

export class Commentary {
  /** @type {Position | null} */
  #shown = null;
  #length = 0;
  #timer = 0;
  #voice;
  #notices;

  /** @param {HTMLElement} voice a live region @param {Notices} notices */
  constructor(voice, notices) {
    this.#voice = voice;
    this.#notices = notices;
  }

  /** A new element each time, so that the same words are read out again. @param {string} text */
  announce(text) {
    if (text)
      this.#voice.replaceChildren(
        Object.assign(document.createElement("p"), { textContent: text }),
      );
  }

  /** Falls silent until the next game. */
  reset() {
    clearTimeout(this.#timer);
    this.#shown = null;
    this.#notices.stand("stuck", "");
  }

  /** @param {History} history */
  follow({ line, positions, position }) {
    const [before, from] = [this.#shown, this.#length];
    this.reset();
    [this.#shown, this.#length] = [position, line.length];
    this.#timer = setTimeout(() => this.#lookAhead(isStuck(position)), LULL_MS);
    if (!before) return;
    const moves = line.slice(from, from + MOVES_SPOKEN);
    const words = moves.map((move, n) => moveInWords(positions[from + n], move));
    if (line.length > from + MOVES_SPOKEN) words.push(say("more_moves"));
    words.push(line.length < from ? say("undone") : turnedUpInWords(before, position));
    this.announce(words.join(" ").trim());
    if (line.length !== from) sound(moves.some((move) => /-f|\+/.test(move)) ? "home" : "move");
  }

  /** In slices, so that it never holds up a tap. @param {Generator<void, boolean>} search */
  #lookAhead(search) {
    const until = performance.now() + SLICE_MS;
    let step = search.next();
    while (!step.done && performance.now() < until) step = search.next();
    if (!step.done) this.#timer = setTimeout(() => this.#lookAhead(search));
    else if (step.value) this.#notices.stand("stuck", say("stuck"));
  }
}
