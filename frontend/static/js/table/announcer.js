/** Announces each move to screen readers, plays its sound, and warns when no useful move is left. */

/** @import { History } from "../engine/history.js" */
/** @import { Position } from "../engine/position.js" */
/** @import { Notices } from "./notices.js" */
import { isStuck } from "../engine/outlook.js";
import { element, say } from "../site/text.js";
import { sound } from "./sound.js";
import { moveInWords, turnedUpInWords } from "./speech.js";

const IDLE_MS = 400;
const SLICE_MS = 5;
const MOVES_SPOKEN = 4;

export class Announcer {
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

  /** Has a screen reader say the text. A new element makes it repeat even the same words. @param {string} text */
  announce(text) {
    if (text) this.#voice.replaceChildren(element("p", text));
  }

  /** Forgets the last position, so that the next one is not announced as a move. */
  reset() {
    clearTimeout(this.#timer);
    this.#shown = null;
    this.#notices.setStatus("stuck", "");
  }

  /** @param {History} history @param {boolean} [warns] when no useful move is left */
  follow({ line, positions, position }, warns = true) {
    const [before, from] = [this.#shown, this.#length];
    this.reset();
    [this.#shown, this.#length] = [position, line.length];
    if (warns) this.#timer = setTimeout(() => this.#lookAhead(isStuck(position)), IDLE_MS);
    if (!before) return;
    const moves = line.slice(from, from + MOVES_SPOKEN);
    const words = moves.map((move, n) => moveInWords(positions[from + n], move));
    if (line.length > from + MOVES_SPOKEN) words.push(say("more_moves"));
    words.push(line.length < from ? say("undone") : turnedUpInWords(before, position));
    this.announce(words.join(" ").trim());
    if (line.length !== from) sound(moves.some((move) => /-f|\+/.test(move)) ? "home" : "move");
  }

  /** Runs the search in short slices, so that it never delays a tap. @param {Generator<void, boolean>} search */
  #lookAhead(search) {
    const until = performance.now() + SLICE_MS;
    let step = search.next();
    while (!step.done && performance.now() < until) step = search.next();
    if (!step.done) this.#timer = setTimeout(() => this.#lookAhead(search));
    else if (step.value) this.#notices.setStatus("stuck", say("stuck"));
  }
}
