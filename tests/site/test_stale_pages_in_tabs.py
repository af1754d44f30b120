"""Pages are current after Back, and after being left open."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.support.browser.tab_fixtures import with_cache_on_and_off
from tests.support.browser.tab_player import DAILY, FIRST_DAY, LINE, count
from tests.support.browser.visitor import BLANK
from tests.support.processes.moved_clock import move_clock

SECOND_DAY = date.fromisoformat(FIRST_DAY) + timedelta(days=1)


def win(bot):
    line = bot.start("golf")
    line.play(LINE)
    line.receive("won")


@with_cache_on_and_off
def test_an_old_page_of_free_play_does_not_save_over_the_game(arrive, back_forward_cache):
    player = arrive("/golf/")
    player.wait_for_cards()
    player.draw(4)
    player.page.evaluate("window.isOld = true")
    player.go("/statistics/").go("/golf/").wait_for_cards()
    player.draw(6)
    player.back()
    player.sees("A game counts here")
    player.back()
    player.is_at_move(10)
    assert player.page.evaluate("'isOld' in window") == (back_forward_cache == "cache-on")
    player.draw()
    player.page.reload()
    player.is_at_move(11)


@with_cache_on_and_off
def test_back_shows_a_daily_that_was_won_meanwhile_and_the_new_streak(arrive):
    player = arrive(BLANK).become_guest().go("/").go("/profile/").go(DAILY)
    expect(player.page.get_by_role("button", name="Start", exact=True)).to_be_enabled()
    player.go("/statistics/")
    win(player.as_bot())
    player.back()
    player.sees("You won!")
    player.back()
    expect(player.page.locator("#streak")).to_have_text("1")
    player.back()
    player.sees_golf_as_won()


def test_a_page_that_promised_a_rank_starts_no_unranked_run(arrive, golf_site):
    player = arrive(DAILY)
    player.sees("One ranked run, and")
    before = count(golf_site, "games_run")
    move_clock(golf_site, f"{SECOND_DAY}T00:02+01")
    player.press("Start")
    player.sees("could no longer be ranked, so it was not begun")
    expect(player.page.locator(".eyebrow")).to_have_text("Friday 15 January")
    assert count(golf_site, "games_run") == before


def test_yesterdays_run_is_on_the_home_page_and_warns_of_a_rank_only_while_it_has_one(
    arrive, golf_site
):
    player = arrive(DAILY).start()
    move_clock(golf_site, f"{SECOND_DAY}T00:20+01")
    player.go("/").sees("Yesterday’s game can still be ranked.")
    player.page.get_by_role("link", name="Finish it").tap()
    player.wait_for_cards()
    player.press("Hint")
    player.sees("ranks after everyone who took none")
    move_clock(golf_site, f"{SECOND_DAY}T01:20+01")
    player.sees("marked as played with a hint")

    latecomer = arrive(f"{DAILY}{FIRST_DAY}/").start()
    latecomer.press("Menu")
    latecomer.press("Give up")
    expect(latecomer.page.locator("#give-up-text")).to_have_text(
        "It can be won, and undo is unlimited. If you give up you can practise it.",
        use_inner_text=True,
    )


def test_a_voided_day_is_told_at_the_table_and_on_an_open_result(arrive, golf_site):
    day = SECOND_DAY + timedelta(days=2)
    move_clock(golf_site, f"{day}T12:00+01")
    playing, winner = arrive(DAILY).start(), arrive(BLANK).become_guest()
    win(winner.as_bot())
    expect(winner.go(DAILY).page.locator("#result-rank")).to_have_text("1")
    golf_site.python(
        "from accounts.models import Player; from games.models import Daily\n"
        "from games.curation.calendar import set_void_reason\n"
        f"set_void_reason(daily=Daily.objects.get(date='{day}'), reason='A leak',"
        " by=Player.objects.first())"
    )
    playing.sees("This day was voided, so nobody is ranked: A leak")
    playing.draw()
    expect(winner.page.locator("#result-rank")).to_have_text("–")
    expect(winner.page.locator("#voided")).to_contain_text("A leak")


def test_an_open_league_page_follows_its_members_and_its_link(arrive):
    owner = arrive("/leagues/")
    owner.submit("Create", name="Open", member_name="Ann")
    field = owner.page.get_by_label("Invitation link")
    friend = arrive(field.input_value().removeprefix(owner.line.url))
    friend.submit("Join the club", member_name="Bo")
    old = friend.page.get_by_label("Invitation link").input_value()
    expect(owner.page.locator("#to-members")).to_have_text("2 members")
    owner.page.get_by_text("Name and link").tap()
    owner.press("Renew the link")
    owner.press("Yes")
    expect(friend.page.get_by_label("Invitation link")).not_to_have_value(old)


def test_settings_of_two_tabs_add_up(arrive):
    player = arrive("/statistics/")
    tabs = player.page, player.open("/statistics/")
    changed = {}
    for tab, name in zip(tabs, ["autoplay", "sound"], strict=True):
        tab.locator("[data-action=settings]").first.tap()
        box = tab.locator(f"#settings [name={name}]")
        changed[name] = not box.is_checked()
        box.set_checked(changed[name])
    for name, value in changed.items():
        for tab in tabs:
            expect(tab.locator(f"#settings [name={name}]")).to_be_checked(checked=value)
    assert player.stored("preferences") == changed


def test_offline_statistics_have_the_games_that_were_won_online(arrive):
    player = arrive("/offline/", service_workers="allow").install()
    player.come_near_a_free_win()
    player.win_the_free_game()
    player.wait_until("localStorage['kabale.statistics']?.includes('golf')")
    player.come_near_the_win()
    player.make_last_move()
    player.wait_until("localStorage['kabale.statistics'].includes('\"won\":2')")
    player.go_offline()
    expect(
        player.go("/statistics/").page.locator("[data-game=golf] [data-figure=won]")
    ).to_have_text("2")

    player.page.locator("footer").get_by_role("link", name="Svenska").tap()
    player.sees("Changing the language needs a connection.")
