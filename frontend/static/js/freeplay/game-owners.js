/** Sets a begun free game aside while another player is signed in, and restores it when its own is back. */

import { isOwn, playerTag } from "../net/player.js";
import { entries, load, save } from "../net/storage.js";

const ASIDE = "aside.";

const activeGames = () => [...entries("game."), ...entries("linked.")];

export function sortGamesByPlayer() {
  for (const [slot, saved] of activeGames().filter(([, { isBegun }]) => isBegun)) {
    if (!isOwn(saved.player)) {
      if (save(ASIDE + saved.key, { slot, saved })) save(slot, undefined);
    } else if (saved.player !== playerTag()) save(slot, { ...saved, player: playerTag() });
  }
  for (const [key, { slot, saved }] of entries(ASIDE)) {
    if (!isOwn(saved.player) || load(slot)?.isBegun) continue;
    if (save(slot, { ...saved, player: playerTag() })) save(key, undefined);
  }
}

/** Drops a deleted player's games. @param {string} tag */
export function forgetGames(tag) {
  for (const [key, stored] of [...activeGames(), ...entries(ASIDE)]) {
    if ((stored.saved ?? stored).player === tag) save(key, undefined);
  }
}
