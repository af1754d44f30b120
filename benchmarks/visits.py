"""What one player's whole visit costs the servers: the home page, a won daily, and its board."""

import argparse
import time
from collections import Counter
from typing import Any

import httpx
import psutil
from playwright.sync_api import Browser, expect, sync_playwright
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.costs import cpu_ms, postgres_processes
from benchmarks.sites import empty_site, set_up_django
from games.engine import variants
from tests.support.browser.visitor import PHONE, Visitor
from tests.support.positions import dealt
from tests.support.processes.programs import require_program

GAME = "penguin"
_TOKEN = "a-token-for-this-benchmark"
_VISITORS = 4
_COPIES = 1000
# For the service worker's and the board's requests, which follow the win.
_SETTLE_SECONDS = 2


class Meter:
    """Adds up the requests and the CPU time of the web process and PostgreSQL in `with` blocks."""

    def __init__(self, site: Any) -> None:
        self._site = site
        self.total: Counter[str] = Counter()

    def __enter__(self) -> None:
        self.total.subtract(self._requests())
        self.total.subtract(self._cpu_ms())

    def __exit__(self, *error: object) -> None:
        self.total.update(self._cpu_ms())
        self.total.update(self._requests())

    def _cpu_ms(self) -> dict[str, int]:
        web = psutil.Process(self._site.process.pid)
        return {"web ms": cpu_ms([web]), "PostgreSQL ms": cpu_ms(postgres_processes())}

    def _requests(self) -> Counter[str]:
        headers = {"Authorization": f"Bearer {_TOKEN}"}
        text = httpx.get(f"{self._site.url}/metrics", headers=headers, trust_env=False).text
        counts: Counter[str] = Counter()
        for family in text_string_to_metric_families(text):
            for sample in family.samples if family.name == "kabale_http_responses" else ():
                counts[sample.labels["route"]] += int(sample.value)
        return counts


def add_free_deals(site: Any) -> None:
    """Adds many free-play deals, as a browser keeps asking for them until it has enough."""
    site.sql(
        "WITH copies AS ("
        " INSERT INTO games_deal (game, deck, rules_version, layout_digest, verdict, states,"
        "  cpu_ms, source, review, review_note, note, created_at, rules, rules_digest)"
        " SELECT game, deck, rules_version, n, verdict, 0, 0, source, '', '', '', created_at,"
        "  rules, rules_digest"
        " FROM games_deal JOIN games_proveddeal ON deal_ptr_id = id,"
        f" generate_series(1, {_COPIES}) n WHERE is_public RETURNING id)"
        " INSERT INTO games_proveddeal (deal_ptr_id, proof, par, grade, is_public, is_raced,"
        "  times_served) SELECT id, 's', 1, 1 + floor(5 * random()), true, false, 0 FROM copies"
    )


def win_the_daily(player: Visitor) -> None:
    from tests.support.deals import KNOWN  # needs Django

    deck, proof = KNOWN[GAME]
    player.page.locator(f"a[data-game={GAME}]").tap()
    player.start().follow(dealt(GAME, deck), proof)
    expect(player.page.locator("#result-rank")).not_to_be_empty(timeout=60_000)
    time.sleep(_SETTLE_SECONDS)


def visit_twice(browser: Browser, site: Any, first: Meter, later: Meter) -> None:
    with first:
        options = {"service_workers": "allow", "reduced_motion": "reduce"}
        player = Visitor(browser, site, "/", size=PHONE, **options)
        win_the_daily(player)
    player.page.close()
    player.context.clear_cookies()  # a guest has one run a day
    with later:
        player.open("/")
        win_the_daily(player)
    player.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--routes", action="store_true", help="list the requests")
    options = parser.parse_args()
    set_up_django()
    chromium = require_program("chromium-headless-shell", "chromium", "google-chrome")
    with empty_site(True, KABALE_METRICS_TOKEN=_TOKEN) as site, sync_playwright() as playwright:
        site.seed(*variants()).start_web()
        add_free_deals(site)
        browser = playwright.chromium.launch(executable_path=chromium)
        visit_twice(browser, site, Meter(site), Meter(site))  # to warm up
        meters = {"A first visit": Meter(site), "With the files stored": Meter(site)}
        for _ in range(_VISITORS):
            visit_twice(browser, site, *meters.values())
    for name, meter in meters.items():
        _report(name, {what: sum / _VISITORS for what, sum in meter.total.items()}, options.routes)
    first, later = (meter.total["web ms"] for meter in meters.values())
    print(f"First against later: {first / later:.1f}")


def _report(name: str, each: dict[str, float], lists_routes: bool) -> None:
    web, postgres, files = each.pop("web ms"), each.pop("PostgreSQL ms"), each.pop("static", 0)
    print(
        f"{name}: {web:.0f} ms of the web process, {postgres:.0f} ms of PostgreSQL;"
        f" {files:.0f} files and {sum(each.values()):.0f} other requests"
    )
    for route, count in sorted(each.items()) if lists_routes else ():
        if count:
            print(f"  {count:5.1f} {route}")


if __name__ == "__main__":
    main()
