/** A game in progress: the line of moves in force, and every position on the way. */

/** @import { Position } from "./position.js" */
/** @import { Variant } from "./variant.js" */
import { UNKNOWN } from "./cards.js";
import { deal } from "./dealing.js";
import { play, refusal } from "./legality.js";
import { parseMove } from "./moves.js";
import { safeMove } from "./safety.js";

/** @typedef {{at: number, card: string}} Face */

export class History {
  /** @type {string[]} */
  line = [];
  /** @type {Position[]} */
  positions;
  /** Where the game began, if not at the deal. @type {Position | undefined} */
  start;

  /** @param {Variant} variant @param {readonly string[]} deck @param {readonly string[]} [line] @param {Position} [start] */
  constructor(variant, deck, line = [], start) {
    this.start = start;
    this.positions = [start ? { ...start, deck } : deal(variant, deck)];
    // A move made before a card was known may turn out not to follow; the server says so too.
    for (const move of line) {
      if (refusal(this.position, move)) break;
      this.push(move);
    }
  }

  /** A game of which only some faces are known. @param {Variant} variant @param {Face[]} seen @param {string[]} line */
  static ofSeen(variant, seen, line) {
    return new History(variant, withFaces(Array(variant.size).fill(UNKNOWN), seen), line);
  }

  /** A game that begins at this position, so that undo stops there. @param {Position} start @param {readonly string[]} [line] */
  static from(start, line) {
    return new History(start.variant, start.deck, line, start);
  }

  get position() {
    return this.positions[this.line.length];
  }

  /** A copy of this game with more faces known. It is replayed, since a dealt card can finish a sequence. @param {Face[]} shown */
  learn(shown) {
    return this.withLine(this.line, withFaces(this.position.deck, shown));
  }

  /** Another game from the same beginning. @param {readonly string[]} line */
  withLine(line, deck = this.position.deck) {
    return new History(this.position.variant, deck, line, this.start);
  }

  /** @param {string} move */
  push(move) {
    this.positions.push(play(this.position, move));
    this.line.push(move);
  }

  /** Takes back the moves after the first `length`, and returns them. @param {number} length */
  rewind(length) {
    this.positions.length = length + 1;
    return this.line.splice(length);
  }

  /** The safe move after the first `length` moves. A card taken off a foundation stays down. */
  automaticMove(length = this.line.length) {
    const takenBack = new Set();
    this.line.slice(0, length).forEach((move, n) => {
      if (move[0] === "f") takenBack.add(this.positions[n].piles[parseMove(move).source].at(-1));
    });
    return safeMove(this.positions[length], takenBack);
  }

  /** The index in the line of the last move that was not automatic, or -1. */
  lastChoice() {
    return this.line.findLastIndex((move, n) => move !== this.automaticMove(n));
  }
}

/** @param {readonly string[]} deck @param {Face[]} faces */
function withFaces(deck, faces) {
  const known = [...deck];
  for (const { at, card } of faces) known[at] = card;
  return known;
}
