// Hides an announcement that is dismissed or over. It is no module, so it runs before the paint.
{
  const STORED = "kabale.dismissed-announcement";
  const banner = /** @type {HTMLElement} */ (document.querySelector("#announcement"));
  const { key = "", until = "" } = banner.dataset;

  const update = () => {
    // A page that is stored for offline use can outlast its announcement.
    if (Date.parse(until) <= Date.now()) banner.hidden = true;
    try {
      if (localStorage.getItem(STORED) === key) banner.hidden = true;
    } catch (_blocked) {
      // It comes back on each page.
    }
  };

  update();
  addEventListener("pageshow", update);
  addEventListener("storage", update);
  banner.querySelector("button")?.addEventListener("click", () => {
    banner.hidden = true;
    try {
      localStorage.setItem(STORED, key);
    } catch (_blocked) {
      // As above.
    }
  });
}
