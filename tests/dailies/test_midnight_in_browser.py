"""A site in Stockholm whose clock the tests set, and devices whose own clocks are wrong."""

import re
from datetime import datetime

import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import KNOWN
from tests.support.positions import dealt
from tests.support.processes import moved_clock
from tests.support.processes.moved_clock import move_clock
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site

DAYS = ["2027-01-14", "2027-01-15", "2027-03-28", "2027-10-31"]
SEED = f"""
from itertools import permutations
from tests.support.deals import make_daily
for day, suits in zip({DAYS}, permutations("CDHS")): make_daily("golf", day, "".join(suits))
"""
DATE = ".eyebrow, .countdown .date"
FIRST_DAY = f"/golf/daily/{DAYS[0]}/"


@pytest.fixture(scope="module")
def stockholm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stockholm")
    settings = {"KABALE_GAMES": "golf", "KABALE_TIME_ZONE": "Europe/Stockholm"}
    settings[moved_clock.FILE_VARIABLE] = str(folder / "clock")
    moved_clock.set_clock(folder / "clock", datetime.fromisoformat("2027-01-15T12:00+01"))
    with Site(folder, moved_clock.COMMAND, **settings) as site:
        site.python(SEED)
        yield site.start_web()


def device(visit, site, path, own_date="2019-06-01T12:00:00Z", **options):
    visitor = visit(site, "/robots.txt", size=PHONE, reduced_motion="reduce", **options)
    visitor.context.clock.install(time=own_date)
    visitor.page.goto(site.url + path)
    return visitor


def test_a_win_after_midnight_counts_for_its_own_day_and_open_tabs_offer_the_new_deal(
    stockholm, visit
):
    move_clock(stockholm, "2027-01-14T23:59+01")
    clipboard = ["clipboard-read", "clipboard-write"]
    player = device(visit, stockholm, "/golf/daily/", permissions=clipboard).start()
    idler = device(visit, stockholm, "/")
    home, lobby, dated = idler.page, idler.open("/golf/daily/"), idler.open(FIRST_DAY)

    move_clock(stockholm, "2027-01-15T00:02+01")
    for visitor in (player, idler):
        visitor.context.clock.fast_forward("03:00")
    for tab in (home, lobby):
        expect(tab.locator(DATE)).to_have_text("Friday 15 January")
    expect(dated.get_by_role("link", name="Play today’s")).to_be_visible()
    expect(dated.locator("#obstacle")).to_contain_text("Not ranked")

    page = player.page
    player.hurry(dealt("golf", KNOWN["golf"][0]), KNOWN["golf"][1])
    expect(page.locator("#result-streak")).to_have_text("1")
    expect(page.locator("#result-rank")).to_have_text("1")
    check_sharing(player)
    check_with_axe(page)

    page.get_by_role("link", name="Play today’s").tap()
    expect(page.locator(DATE)).to_have_text("Friday 15 January")
    expect(page.get_by_role("button", name="Start", exact=True)).to_be_enabled()
    page.get_by_role("link", name="Me", exact=True).tap()
    expect(page.locator(".calendar a.won")).to_contain_text("14: Won")
    expect(page.locator("#streak")).to_have_text("1")
    check_with_axe(page)
    page.get_by_role("link", name="Archive").tap()
    expect(page.locator(".entries .won")).to_contain_text("1 of 1")
    check_with_axe(page)


def check_sharing(player):
    """Shares by the clipboard, without one (as on plain HTTP), and by a share sheet."""
    page = player.page
    time = page.locator("#result-time").text_content()
    lines = "✨ No undo · Personal best\n🔥 Day 1 of a streak"
    text = f"Kabale · Golf · 14 Jan 2027\n⏱️ {time}\n{lines}"
    [(run,)] = player.site.sql("SELECT key FROM games_run WHERE status = 'won'")
    url = f"{player.site.url}{FIRST_DAY}?by={run}"
    page.evaluate("() => { window.board = navigator.clipboard }")
    for _ in ("with a clipboard", "without"):
        page.evaluate("board.writeText('')")
        player.press("Challenge a friend")
        wait_for(lambda: page.evaluate("board.readText()") == f"{text}\n{url}", "the copy")
        expect(page.locator("#share-status")).to_contain_text("Copied")
        page.evaluate("() => { delete Navigator.prototype.clipboard }")
    page.evaluate("() => { navigator.share = async (content) => { window.shared = content } }")
    player.press("Challenge a friend")
    assert page.evaluate("shared") == {"text": text, "url": url}


@pytest.mark.parametrize(
    ("now", "day", "hours_left"),
    [
        ("2027-03-28T00:15+01", "Sunday 28 March", 22),
        ("2027-10-31T00:15+02", "Sunday 31 October", 24),
    ],
)
def test_when_the_clocks_change_every_device_gets_the_same_deal_and_a_true_countdown(
    stockholm, visit, now, day, hours_left
):
    move_clock(stockholm, now)
    tables = []
    for zone, own_date in [("Pacific/Auckland", now), ("America/Los_Angeles", "2031-02-03")]:
        own_date = datetime.fromisoformat(own_date)
        player = device(visit, stockholm, "/golf/daily/", own_date, timezone_id=zone)
        expect(player.page.locator(DATE)).to_have_text(day)
        countdown = player.page.locator("[data-countdown]")
        expect(countdown).to_have_text(re.compile(rf"^{hours_left}:[34]\d:\d\d$"))
        tables.append(player.start().piles())
    assert tables[0] == tables[1]
