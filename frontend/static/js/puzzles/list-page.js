/** Starts the page that lists the puzzles. On a new site, it waits for the first ones. */

import "../site/site.js";
import { api } from "../net/api.js";
import { reload } from "../site/freshness.js";
import { findAll } from "../site/text.js";
import { stockUp } from "./offline-puzzles.js";

const RETRY_MS = 4000;
// Other games are stored for offline play when their puzzles are opened.
const STORED_GAMES = 2;

async function waitForPuzzles() {
  const found = await api("GET", "puzzles").catch(() => null);
  if (found?.games.length) reload();
  else setTimeout(waitForPuzzles, RETRY_MS);
}

const links = /** @type {HTMLAnchorElement[]} */ (findAll("a[data-game]"));
for (const link of links.slice(0, STORED_GAMES)) stockUp(link.dataset.game ?? "", link.pathname);
if (!links.length) setTimeout(waitForPuzzles, RETRY_MS);
