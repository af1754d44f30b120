/** Refreshes the admin's progress and health figures, submits filters on change, and checks uploads. */

const PROGRESS_MS = 1500;
const HEALTH_MS = 30_000;
const HEALTH_TIMEOUT_MS = 15_000;

/** Brings the chosen item into view in each row that scrolls sideways. */
function showCurrent() {
  for (const link of document.querySelectorAll("nav > [aria-current]")) {
    const row = /** @type {HTMLElement} */ (link.parentElement);
    const [inner, outer] = [link.getBoundingClientRect(), row.getBoundingClientRect()];
    if (inner.right <= outer.right) continue;
    row.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

/** @param {HTMLElement} live */
function isInUse(live) {
  return document.hidden || live.querySelector("input:focus, select:focus, :active") !== null;
}

/** Fetches this page again, and returns that part of it or null. @param {string} id @param {AbortSignal} [signal] */
async function fetchPart(id, signal) {
  try {
    const html = await (await fetch(location.href, { signal })).text();
    return new DOMParser().parseFromString(html, "text/html").getElementById(id);
  } catch {
    return null;
  }
}

/** Replaces a part, and keeps the focus on the same control. @param {HTMLElement} live @param {HTMLElement} fresh */
function replace(live, fresh) {
  const controls = (/** @type {HTMLElement} */ root) => [
    .../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("a, button")),
  ];
  const focused = controls(live).findIndex((control) => control.matches(":focus"));
  live.replaceWith(fresh);
  controls(fresh)[focused]?.focus({ preventScroll: true });
}

async function followProgress() {
  let live = document.getElementById("live");
  let shown = live?.textContent;
  while (live?.hasAttribute("data-changing")) {
    await new Promise((resolve) => setTimeout(resolve, PROGRESS_MS));
    if (isInUse(live)) continue;
    // After a failed request, the next one is the retry.
    const fresh = await fetchPart("live");
    if (!fresh || fresh.textContent === shown || isInUse(live)) continue;
    replace(live, fresh);
    showCurrent();
    [live, shown] = [fresh, fresh.textContent];
  }
}

/** Refreshes the health page, or marks it as stale if the site fails or wants a sign-in. */
async function refreshHealth() {
  if (document.hidden || !document.getElementById("health")) return;
  const fresh = await fetchPart("health", AbortSignal.timeout(HEALTH_TIMEOUT_MS));
  const shown = /** @type {HTMLElement} */ (document.getElementById("health"));
  if (fresh) return replace(shown, fresh);
  shown.querySelector(".desk-calm")?.remove();
  shown.querySelector("#health-stale")?.removeAttribute("hidden");
}

for (const form of document.forms) {
  if (!form.hasAttribute("data-submit-on-change")) continue;
  // Arrow keys also change a drop-down, so the keyboard is left to press the button.
  let byPointer = false;
  form.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  form.addEventListener("keydown", () => {
    byPointer = false;
  });
  form.addEventListener("change", ({ target }) => {
    if (byPointer && target instanceof HTMLSelectElement) form.requestSubmit();
  });
}

for (const input of document.querySelectorAll("input")) {
  if (!input.dataset.largest) continue;
  input.addEventListener("change", () => {
    const isTooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.largest);
    input.setCustomValidity(isTooLarge ? "The file is larger than 10 MB. Split it." : "");
    input.reportValidity();
  });
}

for (const button of document.querySelectorAll("button")) {
  const [idle, busy] = [button.textContent, button.dataset.busy];
  if (!busy) continue;
  button.form?.addEventListener("submit", () => {
    Object.assign(button, { textContent: busy, disabled: true });
  });
  addEventListener("pageshow", () => Object.assign(button, { textContent: idle, disabled: false }));
}
showCurrent();
followProgress();
setInterval(refreshHealth, HEALTH_MS);
document.addEventListener("visibilitychange", refreshHealth);
