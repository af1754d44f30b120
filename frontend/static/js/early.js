// Runs before the first paint, also in browsers too old for the rest, so its syntax is that of 2015.
{
  const root = document.documentElement;
  try {
    // So that a chosen look does not flash. See site/preferences.js.
    Object.assign(root.dataset, JSON.parse(localStorage.getItem("kabale.preferences") || "{}"));
  } catch (_blocked) {
    // The defaults stand.
  }

  try {
    // So that an offer of a lesson does not flash, and move the page. See lessons/offers.js.
    const hidden = JSON.parse(localStorage.getItem("kabale.hidden-offers") || "{}");
    const observer = new MutationObserver(() => {
      for (const offer of document.querySelectorAll("[data-offer]"))
        offer.toggleAttribute("hidden", String(offer.getAttribute("data-offer")) in hidden);
    });
    observer.observe(root, { childList: true, subtree: true });
    document.addEventListener("readystatechange", () => observer.disconnect());
  } catch (_blocked) {
    // The page's own script hides them.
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
