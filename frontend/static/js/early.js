// Runs before the first paint, also in browsers too old for the rest, so its syntax is that of 2015.
{
  const root = document.documentElement;
  try {
    // So that a chosen look does not flash. See site/preferences.js.
    Object.assign(root.dataset, JSON.parse(localStorage.getItem("kabale.preferences") || "{}"));
  } catch (_blocked) {
    // The defaults stand.
  }

  // Tests for the newest APIs that the scripts need. The class shows the `#outdated` notice.
  if (!("HTMLDialogElement" in window && "findLast" in [] && "structuredClone" in window)) {
    root.classList.add("outdated");
  } else if (!CSS.supports("height", "100dvh")) {
    // In Chrome before 108, `100vh` reaches under the address bar.
    const measure = () => root.style.setProperty("--screen", `${root.clientHeight}px`);
    addEventListener("DOMContentLoaded", measure);
    addEventListener("resize", measure);
  }
}
