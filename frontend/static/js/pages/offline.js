/** Stands in for a page that needs the server, and goes back to it when the connection does. */

import "./site.js";
import { api } from "../net/api.js";
import { isOwn } from "../net/player.js";
import { load } from "../net/storage.js";
import { find } from "../play/text.js";

const RETRY_MS = 3000;

function explain() {
  const [, game, room] =
    /\/(\w+)\/daily\/(?:[\d-]+\/)?$|\/races\/(\w+)\/$/.exec(location.pathname) ?? [];
  const running = (game || room) && load(`running.${game || room}`);
  const cause = running && isOwn(running.player) ? "running" : game ? "daily" : "page";
  find(`[data-cause=${cause}]`).hidden = false;
}

explain();
if (!location.pathname.endsWith("/offline/")) {
  setInterval(
    () =>
      api("GET", "today").then(
        () => location.reload(),
        () => {},
      ),
    RETRY_MS,
  );
}
