from playwright.sync_api import expect

from tests.support.browser.axe import check_with_axe
from tests.support.browser.visitor import PHONE
from tests.support.deals import KNOWN
from tests.support.positions import dealt
from tests.support.processes.site import Site


def test_a_lone_winner_reads_of_their_medal_and_the_next(tmp_path, visit):
    with Site(tmp_path, KABALE_GAMES="golf", KABALE_FAIR_PLAY="off") as site:
        site.seed("golf").start_web()
        site.sql("UPDATE games_medaltimes SET gold = 0, silver = 1800000, bronze = 2400000")
        player = visit(site, "/golf/daily/", size=PHONE, reduced_motion="reduce")
        page = player.page
        expect(page.get_by_role("list", name="Times to beat")).to_be_in_viewport()
        player.start().hurry(dealt("golf", KNOWN["golf"][0]), KNOWN["golf"][1])

        expect(page.locator("#award .earned")).to_have_text("Silver medal")
        expect(page.locator("#award .missed")).to_contain_text("short of gold")
        expect(page.locator("#award li")).to_have_text(["No undo", "Personal best"])
        expect(page.locator("#leaderboard .me")).to_be_visible()
        expect(page.locator("#rank-figure")).to_be_hidden()
        expect(page.locator("#result-total")).to_be_empty()
        check_with_axe(page)

        page.evaluate("() => { navigator.share = async (content) => { window.shared = content } }")
        player.press("Challenge a friend")
        gap = page.locator("#award .missed").text_content()
        assert page.evaluate("shared.text").splitlines()[2:] == [
            *(f"🥈 Silver medal · {gap}", "✨ No undo · Personal best", "🔥 Day 1 of a streak")
        ]

        site.sql("UPDATE games_run SET assisted = true")
        page.reload()
        expect(page.locator("#award")).to_have_text("Only a win without help earns a medal.")

        site.sql("UPDATE games_run SET assisted = false")
        site.python(
            "from accounts.models import Player; from tests.support import duels\n"
            "player = duels.established(player=Player.objects.get())\n"
            "duels.stock_up(1); duels.win(*duels.meet(player))"
        )
        page.locator("#leaderboard .me td:nth-child(2) a").tap()
        expect(page.get_by_text("This is how others see you.")).to_be_visible()
        check_with_axe(page)
        for path in ("/profile/", "/standings/ladder/golf/"):
            page.goto(site.url + path)
            check_with_axe(page)
