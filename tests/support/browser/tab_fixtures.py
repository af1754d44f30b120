"""A test runs with the back/forward cache on, on a site whose clock it may set."""

from datetime import datetime

import pytest

from tests.support.browser.fixtures import DRAW_NOTHING
from tests.support.browser.tab_player import FIRST_DAY, Player
from tests.support.processes import moved_clock
from tests.support.processes.programs import require_program
from tests.support.processes.site import Site

NOON = f"{FIRST_DAY}T12:00+01"
SEED = f"""
from datetime import date, timedelta
from games.models import Daily
from tests.support.deals import FREE, make_daily, make_deal, make_free_deal
from tests.support.rooms import SUIT_ORDERS
days = [date.fromisoformat("{FIRST_DAY}") + timedelta(days=n) for n in range(14)]
for day, suits in zip(days[:4], ["CDHS", *SUIT_ORDERS]): make_daily("golf", day, suits)
for day, suits in zip(days[4:], SUIT_ORDERS):
    Daily.objects.create(game="golf", date=day, deal=make_deal("golf", suits, source=FREE))
for suits in SUIT_ORDERS[3:]: make_deal("golf", suits)
make_free_deal("golf"), make_free_deal("tripeaks")
"""


@pytest.fixture(scope="session")
def golf_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tabs")
    settings = {"KABALE_GAMES": "golf,tripeaks", "KABALE_TIME_ZONE": "Europe/Stockholm"}
    settings["KABALE_RATE_LIMITS"] = "on"
    settings[moved_clock.FILE_VARIABLE] = str(folder / "clock")
    moved_clock.set_clock(folder / "clock", datetime.fromisoformat(NOON))
    with Site(folder, moved_clock.COMMAND, **settings) as site:
        site.python(SEED)
        yield site.start_web()


# For tests that go Back, which without the cache loads the page anew.
with_cache_on_and_off = pytest.mark.parametrize(
    "back_forward_cache", ["cache-on", "cache-off"], indirect=True, scope="session"
)


@pytest.fixture(scope="session")
def back_forward_cache(request):
    return getattr(request, "param", "cache-on")


@pytest.fixture(scope="session")
def tabs_browser(browser, back_forward_cache):
    if back_forward_cache == "cache-off":
        yield browser
        return
    own = browser.browser_type.launch(
        executable_path=require_program("chromium-headless-shell", "chromium"),
        args=[DRAW_NOTHING, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    yield own
    own.close()


@pytest.fixture
def arrive(golf_site, tabs_browser):
    """Opens a page as a new visitor, on a line of their own."""
    players = []

    def arrive(path, **options):
        players.append(Player(tabs_browser, golf_site, path, **options))
        return players[-1]

    yield arrive
    for player in players:
        player.leave()
    if not golf_site.today()["now"].startswith(f"{FIRST_DAY}T11"):
        moved_clock.move_clock(golf_site, NOON)
    assert [error for player in players for error in player.errors] == []
