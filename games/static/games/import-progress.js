// Keeps an import's progress up to date, and shows its summary when it ends.

const PAUSE_MS = 1000;

const part = (/** @type {string} */ name) =>
  /** @type {HTMLElement} */ (document.getElementById(`import-${name}`));
const bar = /** @type {HTMLProgressElement} */ (part("progress"));

async function look() {
  try {
    const answer = await fetch(bar.dataset.url ?? "");
    const progress = answer.redirected ? { is_over: true } : await answer.json();
    if (progress.is_over) return location.reload();
    bar.value = progress.done;
    part("done").textContent = progress.done.toLocaleString("en");
    part("summary").textContent = progress.summary;
    part("stalled").hidden = !progress.is_stalled;
  } catch {
    // The server may be restarting, and the import goes on without it.
  }
  setTimeout(look, PAUSE_MS);
}

setTimeout(look, PAUSE_MS);
