// Runs before the first paint, so that a chosen theme does not flash. See play/preferences.js.
try {
  const stored = JSON.parse(localStorage.getItem("kabale.preferences") ?? "{}");
  Object.assign(document.documentElement.dataset, stored);
} catch {
  // The defaults stand.
}
