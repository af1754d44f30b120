// Replays games in the browser's engine and prints what it sees, for Python to compare.
// Reads one {rules, deck, moves, probes} a line, `rules` being the path of a rule file.

import { readFileSync } from "node:fs";
import { deal } from "../../frontend/static/js/engine/dealing.js";
import { finishingMoves } from "../../frontend/static/js/engine/finish.js";
import { legalMoves, play, refusal } from "../../frontend/static/js/engine/legality.js";
import { guess } from "../../frontend/static/js/engine/outlook.js";
import { progress } from "../../frontend/static/js/engine/progress.js";
import { safeMove } from "../../frontend/static/js/engine/safety.js";
import { readVariant } from "../../frontend/static/js/engine/variant.js";

/** Every move that the browser would play by itself, if those before it were kept down. */
function safeMoves(position, takenBack = new Set()) {
  const move = safeMove(position, takenBack);
  if (!move) return [];
  const card = position.piles[move.split("-")[0]].at(-1);
  return [move, ...safeMoves(position, takenBack.add(card))].sort();
}

for (const line of readFileSync(0, "utf8").trim().split("\n")) {
  const { rules, deck, moves, probes = [] } = JSON.parse(line);
  const positions = [deal(readVariant(JSON.parse(readFileSync(rules, "utf8"))), deck.split(" "))];
  for (const move of moves) positions.push(play(positions.at(-1), move));
  const views = positions.map((position, n) => ({
    legal: legalMoves(position).sort(),
    piles: position.piles,
    face_down: [...position.faceDown].sort((a, b) => a - b),
    finish: finishingMoves(position),
    guess: n % 10 ? null : guess(positions.slice(0, n + 1)),
    progress: progress(position),
    safe: safeMoves(position),
    refusals: (probes[n] ?? []).map((probe) => refusal(position, probe)),
  }));
  console.log(JSON.stringify(views));
}
