import { readFileSync } from "node:fs";
import { History } from "../../frontend/static/js/engine/history.js";
import { readVariant } from "../../frontend/static/js/engine/variant.js";

export function variantOf(game) {
  const file = new URL(`../../games/engine/rules/${game}.json`, import.meta.url);
  return readVariant(JSON.parse(readFileSync(file, "utf8")));
}

/** A position from piles in notation, `<7H>` being face down. Other cards are out of play. */
export function arranged(game, { beak, ...texts }) {
  const variant = variantOf(game);
  const deck = beak ? [beak] : [];
  const faceDown = new Set();
  const piles = Object.fromEntries(variant.piles.map((name) => [name, []]));
  for (const [name, text] of Object.entries(texts)) {
    for (const card of text.split(" ")) {
      if (card[0] === "<") faceDown.add(deck.length);
      piles[name].push(deck.push(card.replace(/[<>]/g, "")) - 1);
    }
  }
  return { variant, deck, piles, faceDown, redeals: 0 };
}

export const historyFrom = (position) => History.from(position);
