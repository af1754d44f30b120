"""From an empty folder to two won dailies, through the real `serve`."""

from playwright.sync_api import expect

from frontend.templatetags.kabale import stopwatch
from tests.support.browser.visitor import DESKTOP, PHONE
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for
from tests.support.processes.site import Site, small_supply


def test_a_guest_wins_both_dailies_while_another_browser_watches(tmp_path, visit):
    with Site(tmp_path, KABALE_GAMES="penguin,australian", **small_supply()).start() as site:
        site.wait_until_ready()
        for game, size in [("penguin", PHONE), ("australian", DESKTOP)]:
            deck, proof = site.dailies()[game]
            watcher = visit(site, f"/{game}/daily/")
            expect(watcher.page.locator("#leaderboard.live[hidden]")).to_be_attached()

            motion = "reduce" if size == DESKTOP else "no-preference"
            player = visit(site, "/", size=size, reduced_motion=motion)
            player.page.locator(f"a[data-game={game}]").click()
            player.start().follow(dealt(game, deck), proof)
            expect(player.page.get_by_role("heading", name="You won!")).to_be_visible()

            [(name, ms, moves)] = site.sql(
                "SELECT name, ms, moves FROM games_run JOIN accounts_player p ON p.id = player_id"
                " ORDER BY games_run.id DESC LIMIT 1"
            )
            expect(player.page.locator("#result-time")).to_have_text(stopwatch(ms))
            expect(player.page.locator("#result-rank")).to_have_text("1")
            row = watcher.page.locator("#leaderboard tbody td")
            expect(row).to_have_text(["1", name, stopwatch(ms), str(moves)])

            player.press("Change name")
            player.page.get_by_label("Your name on the boards").fill(f"Åsa {game}")
            player.press("Save")
            expect(row.nth(1)).to_have_text(f"Åsa {game}")
        assert "Traceback" not in site.log


def test_pages_say_that_a_deal_is_being_prepared_and_update_themselves(tmp_path, visit):
    with Site(tmp_path, KABALE_GAMES="penguin").borrow_tables().start_web() as site:
        home, daily = visit(site, "/").page, visit(site, "/penguin/daily/").page
        expect(home.get_by_text("Being prepared")).to_be_visible()
        expect(daily.get_by_text("is being prepared")).to_be_visible()
        expect(daily.get_by_role("button", name="Start")).to_be_hidden()
        site.seed("penguin")
        expect(home.get_by_role("img", name="Difficulty 3 of 5")).to_be_visible()
        expect(daily.get_by_role("button", name="Start")).to_be_visible()

        countdown = home.locator("[data-countdown]")
        expect(countdown).not_to_be_empty()
        first = countdown.text_content()
        assert first.startswith(("10:", "11:", "12:"))  # it is about noon at the site
        wait_for(lambda: countdown.text_content() < first, "the countdown")
