/** Keeps the first page true while it stays open, and says so when it cannot. */

const REFRESH_MS = 30_000;
const PATIENCE_MS = 15_000;

/** @returns {Promise<HTMLElement | null>} null if the site fails, is silent, or wants a sign-in */
async function fetchFigures() {
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
    return new DOMParser()
      .parseFromString(await answer.text(), "text/html")
      .getElementById("health");
  } catch {
    return null;
  }
}

async function refresh() {
  const fresh = await fetchFigures();
  const shown = /** @type {HTMLElement} */ (document.getElementById("health"));
  if (!fresh) {
    shown.querySelector(".desk-calm")?.remove();
    shown.querySelector("#health-stale")?.removeAttribute("hidden");
    return;
  }
  const focused = [...shown.querySelectorAll("a, button")].findIndex((it) => it.matches(":focus"));
  shown.replaceWith(fresh);
  const twin = fresh.querySelectorAll("a, button")[focused];
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

setInterval(() => document.hidden || refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
