// Runs before the first paint, also in browsers too old for the rest, so its syntax is that of 2015.
{
  const root = document.documentElement;
  try {
    // So that a chosen look does not flash. See play/preferences.js.
    Object.assign(root.dataset, JSON.parse(localStorage.getItem("kabale.preferences") || "{}"));
  } catch (_blocked) {
    // The defaults stand.
  }

  // The newest things that the scripts need. `parts/outdated.html` then shows.
  if (!("HTMLDialogElement" in window && "findLast" in [] && "structuredClone" in window)) {
    root.classList.add("outdated");
  } else if (!CSS.supports("height", "100dvh")) {
    // In Chrome before 108, `100vh` reaches under the address bar.
    const measure = () => root.style.setProperty("--screen", `${root.clientHeight}px`);
    addEventListener("DOMContentLoaded", measure);
    addEventListener("resize", measure);
  }
}
