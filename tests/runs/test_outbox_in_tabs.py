"""Moves, giving up and free results are delivered once, whichever tab made them."""

from secrets import token_hex

import pytest
from playwright.sync_api import expect

from tests.support.browser.tab_player import DAILY, count
from tests.support.browser.visitor import BLANK
from tests.support.processes.programs import wait_for


def test_moves_of_a_closed_tab_come_before_those_of_the_open_one(arrive):
    player = arrive(DAILY).start()
    first, second = player.page, player.open(DAILY)
    player.wait_for_cards()
    player.go_offline()
    player.draw(3)
    player.sees("your moves are kept")
    second.close()
    player.use(first).is_at_move(3)
    player.go_online()
    player.draw()
    player.wait_for_run("seq", 4)
    player.wait_until("!Object.keys(localStorage).some((key) => key.includes('outbox'))")
    expect(player.page.locator("#news")).to_be_empty()


def test_a_win_made_offline_is_sent_from_the_home_page(arrive):
    player = arrive("/offline/", service_workers="allow").install().become_guest()
    player.come_near_the_win()
    player.go_offline()
    player.make_last_move()
    player.sees("You did it!")
    player.page.reload()
    player.sees("Your game and your moves are kept")
    player.go("/").sees("This page needs a connection")
    player.go_online()
    player.wait_for_run("status", "won")
    player.sees("Your win in Golf has reached the server")
    player.sees_golf_as_won()
    player.sees("Your win in Golf has reached the server")


def test_giving_up_offline_outlasts_a_reload(arrive):
    player = arrive(DAILY, service_workers="allow").install().start()
    player.draw(2)
    player.steps()
    player.go_offline()
    player.give_up()
    player.sees("The game ends when the server hears of it")
    player.page.reload()
    player.sees("No connection")
    player.sees("The game ends when the server hears of it")
    player.page.goto("about:blank")
    player.go_online()
    expect(player.go(DAILY).page.locator("[data-state=given_up]")).to_be_visible()
    assert player.run("status, seq") == ("given_up", 2)


def test_moves_that_the_run_has_passed_by_are_not_dropped_in_silence(arrive):
    player = arrive(DAILY).start()
    player.go_offline()
    player.draw(2)
    player.page.goto("about:blank")
    on_the_laptop = player.as_bot().start("golf")
    on_the_laptop.send(type="give_up")
    on_the_laptop.receive("state")
    player.go_online()
    player.go("/statistics/").sees("Some of your moves in Golf were not stored")
    player.press("OK")
    player.page.reload()
    expect(player.page.locator("#news")).to_be_empty()


def test_what_the_last_release_left_waiting_is_delivered(arrive, golf_site):
    player = arrive(DAILY).start()
    (run,) = player.run("key")
    player.come_near_a_free_win()
    game = player.stored("game.golf")
    player.go("/robots.txt")
    player.store(f"outbox.{run}", {"seq": 0, "line": [], "pending": ["s-w", "s-w"]})
    result = {"key": token_hex(16), "game": "golf", "deal": game["deal"]["id"], "moves": ["s-w"]}
    player.store("results", [result | {"ms": 900, "assisted": False, "isWon": False, "player": ""}])
    player.store("linked.golf", game)
    player.store("game.golf", None)
    player.go("/golf/").wait_for_run("seq", 2)
    player.wait_for_cards()
    player.press("Menu")
    player.sees(f"Back to the shared deal, at move {len(game['line'])}")
    wait_for(lambda: player.api("GET me/statistics").get("golf"), "the game to be counted")


@pytest.mark.parametrize("mishap", ["the answer is lost", "two tabs send it", "the save is slow"])
def test_a_new_visitors_first_win_makes_one_guest_and_counts_once(arrive, golf_site, mishap):
    player = arrive("/statistics/")
    statistics = player.page
    if mishap == "two tabs send it":
        player.open(BLANK)
    player.come_near_a_free_win()
    before = count(golf_site, "accounts_player"), count(golf_site, "games_freegame")
    if mishap != "the save is slow":
        player.go_offline()
        player.win_the_free_game()
        player.line.mend()
    if mishap == "the answer is lost":
        player.line.lose_answers("POST /api/v1/me/games")
    else:
        player.line.hold_answers("POST /api/v1/me/games")
    player.context.set_offline(False)
    if mishap == "the save is slow":
        player.win_the_free_game()
    wait_for(lambda: player.line.caught > (mishap == "two tabs send it"), "the request")
    if mishap != "two tabs send it":
        player.page.locator("#won").get_by_role("link", name="Statistics").tap()
        player.sees("waiting for a connection")
    player.line.mend()

    expect(statistics.locator("#unsent")).to_be_hidden()
    statistics.reload()
    expect(statistics.locator("[data-game=golf] [data-figure=played]")).to_have_text("1")
    assert player.api("GET me/statistics")["golf"]["won"] == 1
    after = count(golf_site, "accounts_player"), count(golf_site, "games_freegame")
    assert after == (before[0] + 1, before[1] + 1)
