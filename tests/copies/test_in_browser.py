import pytest
from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.processes.site import Site

_RUN = """
from games.models import Daily, Run
from tests.support import copies, duels
daily = Daily.objects.get()
run = Run.objects.earliest("pk")
"""
_COPY = """
from games.copies import shown
shown.note_solution(daily.deal)
copies.win_by(daily, copies.disguise(daily), run=run)
"""
_ACQUIT = """
from games.moderation import rulings
from tests.support.staff import make_staff
rulings.acquit(moderator=make_staff("Moderator"), run=run, reason="Their own")
"""
_DUEL = """
player = duels.established(player=run.player, game="spider4")
duels.stock_up(1, "spider4")
duels.win(*duels.meet(player, game="spider4"))
"""


@pytest.fixture
def strict_site(tmp_path):
    """Fair play is on, and no worker runs."""
    with Site(tmp_path, KABALE_FAIR_PLAY="on") as site:
        yield site.seed("spider4").start_web()


def test_an_open_result_tells_of_the_copy_and_follows_the_ruling_and_the_duel(strict_site, visit):
    page = visit(strict_site, "/spider4/daily/", size=PHONE, reduced_motion="reduce").start().page
    strict_site.python(_RUN + _COPY)
    page.reload()
    expect(page.get_by_text("Your win follows a solution or a replay")).to_be_visible()
    expect(page.locator("#leaderboard .me")).to_contain_text("hint")
    expect(page.locator("#assisted")).to_be_hidden()

    strict_site.python(_RUN + _ACQUIT)
    expect(page.locator("#unverified")).to_contain_text("10 to go")
    page.get_by_text("More", exact=True).click()
    expect(page.locator("#unverified a")).to_have_attribute("href", "/spider4/duel/")
    expect(page.locator("#copied")).to_be_hidden()

    strict_site.python(_RUN + _DUEL)
    expect(page.locator("#leaderboard .me").get_by_role("img", name="Verified")).to_be_visible()
    expect(page.locator("#verified")).to_be_visible()
    check_with_axe(page)

    page.get_by_role("link", name="Full board").tap()
    page.wait_for_url("**/board/")
    page.goto(f"{page.url}?among=verified")
    expect(page.locator("#me").get_by_role("img", name="Verified")).to_be_visible()
    check_with_axe(page)
