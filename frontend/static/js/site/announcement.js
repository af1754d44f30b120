// Hides an announcement that is dismissed or over. It is no module, so it runs before the paint.
{
  const STORED = "kabale.dismissed-announcement";
  const banner = /** @type {HTMLElement} */ (document.querySelector("#announcement"));
  const { key = "", until = "" } = banner.dataset;

  const hide = () => {
    banner.hidden = true;
    document.documentElement.classList.remove("announced");
  };
  const update = () => {
    // A page that is stored for offline use can outlast its announcement.
    if (Date.parse(until) <= Date.now()) hide();
    try {
      if (localStorage.getItem(STORED) === key) hide();
    } catch (_blocked) {
      // It comes back on each page.
    }
  };

  document.documentElement.classList.add("announced");
  update();
  addEventListener("pageshow", update);
  addEventListener("storage", update);
  banner.querySelector("button")?.addEventListener("click", () => {
    hide();
    try {
      localStorage.setItem(STORED, key);
    } catch (_blocked) {
      // As above.
    }
  });
}
