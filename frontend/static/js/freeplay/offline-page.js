/** Starts the page that is shown in place of one that needs the server. It retries until that loads. */

import "../site/site.js";
import { api } from "../net/api.js";
import { isOwn } from "../net/player.js";
import { load } from "../net/storage.js";
import { hasOfflinePuzzles } from "../puzzles/offline-puzzles.js";
import { waitingSteps } from "../runs/outbox.js";
import { deliver } from "../site/delivery.js";
import { passOnRemarks } from "../site/news.js";
import { find, findAll } from "../site/text.js";

const RETRY_MS = 3000;

function explain() {
  const [, game, room] =
    /\/(\w+)\/daily\/(?:[\d-]+\/)?$|\/(?:races|duels|tournaments)\/(\w+)\/$/.exec(
      location.pathname,
    ) ?? [];
  const running = (game || room) && load(`running.${game || room}`);
  let cause = game ? "daily" : "page";
  if (running && isOwn(running.player)) {
    if (!running.givenUp) cause = "running";
    else if (waitingSteps(running.givenUp).length) cause = "given-up";
  }
  find(`[data-cause=${cause}]`).hidden = false;
}

async function goBack() {
  try {
    await api("GET", "today");
  } catch {
    setTimeout(goBack, RETRY_MS);
    return;
  }
  await deliver();
  passOnRemarks();
  // This page may have replaced a form's response, and a reload would send the form again.
  if (location.hash) location.reload();
  else location.replace(location.href);
}

explain();
for (const link of findAll("[data-puzzles]"))
  link.hidden = !hasOfflinePuzzles(link.dataset.puzzles ?? "");
if (!location.pathname.endsWith("/offline/")) setTimeout(goBack, RETRY_MS);
