/** Stands in for a page that needs the server, and goes back to it when the connection does. */

import "./site.js";
import { api } from "../net/api.js";

const RETRY_MS = 3000;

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
