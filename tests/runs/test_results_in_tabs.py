"""Times and results are recorded correctly, and do not change afterwards."""

import secrets
from datetime import datetime, timedelta

from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.tab_player import DAILY, FREE_LINE, LINE
from tests.support.browser.visitor import BLANK
from tests.support.positions import dealt
from tests.support.processes.moved_clock import move_clock
from tests.support.processes.programs import wait_for


def test_the_clock_runs_on_a_scrolled_table_and_an_impossible_time_is_no_best(arrive):
    player = arrive("/golf/")
    player.wait_for_cards()
    player.page.evaluate("scrollTo(0, 100)")
    expect(player.page.locator("#table.scrolled")).to_be_attached()
    player.draw()
    expect(player.page.locator("#clock")).not_to_have_text("0:00")

    game = {"deal": player.stored("game.golf")["deal"]["id"], "moves": FREE_LINE}
    for ms in (0, 95_000):
        player.api("POST me/games", key=secrets.token_hex(16), ms=ms, assisted=False, **game)
    player.go("/statistics/")
    expect(player.page.locator("[data-game=golf] [data-figure=won]")).to_have_text("2")
    expect(player.page.locator("[data-game=golf] [data-figure=best]")).to_have_text("1:35")


def race(site, player, rival):
    """The rival hosts and wins. The player's table is left one move from its win."""
    room = rival.http.post("rooms", json={"game": "golf"}).json()["id"]
    rival.connect(f"/ws/rooms/{room}")
    player.go(f"/races/{room}/").press("Join")
    expect(player.page.locator("#players li")).to_have_count(2)
    player.sees("I am ready")
    rival.http.post(f"rooms/{room}/race").raise_for_status()
    player.go("/robots.txt")
    pass_time(site, seconds=6)
    for bot, line in [(rival, LINE), (player.as_bot(), LINE[:-1])]:
        bot.connect(bot.http.get(f"rooms/{room}").json()["race"]["socket"]).play(line)
    player.go(f"/races/{room}/").wait_for_cards()
    [(deck,)] = site.sql(
        "SELECT deck FROM games_race JOIN games_deal d ON d.id = deal_id"
        " ORDER BY games_race.id DESC LIMIT 1"
    )
    return room, play_line(dealt("golf", deck), LINE[:-1])


def pass_time(site, **amount):
    move_clock(
        site, (datetime.fromisoformat(site.today()["now"]) + timedelta(**amount)).isoformat()
    )


def test_a_race_cannot_be_won_after_its_time_with_no_room_page_open(arrive, golf_site, new_bot):
    player, rival = arrive(BLANK).become_guest(), new_bot(golf_site)
    room, position = race(golf_site, player, rival)
    rival.http.post(f"rooms/{room}/last-call").raise_for_status()
    rival.close()
    player.go_offline()
    player.make_move(position, LINE[-1])
    player.sees("You did it!")
    player.page.goto("about:blank")
    pass_time(golf_site, minutes=10)
    player.go_online()
    player.go("/statistics/").sees("Some of your moves in Golf were not stored")
    player.go(f"/races/{room}/").sees("Time ran out")


def test_a_finished_race_keeps_its_places_and_its_game(arrive, golf_site, new_bot):
    player, rival = arrive(BLANK).become_guest(), new_bot(golf_site)
    room, position = race(golf_site, player, rival)
    player.make_move(position, LINE[-1])
    headline = player.page.locator("#headline")
    expect(headline).to_have_text("You finished number 2 of 2")
    name = rival.http.get("me").json()["name"]
    rival.http.post("me/deletion", json={"confirm": name}).raise_for_status()
    expect(player.page.locator("#racers li")).to_have_count(1)
    expect(headline).to_have_text("You finished number 2 of 2")
    player.api(f"PATCH rooms/{room}", game="tripeaks")
    player.sees("Last race: Golf")


def test_a_hint_tapped_as_the_line_returns_is_still_confirmed(arrive):
    player = arrive(DAILY).start()
    player.go_offline()
    player.sees("Reconnecting")
    player.press("Hint")
    player.sees("no hints without a connection")
    # The tap comes while the new socket is open and has had no `state` yet.
    player.line.mend()
    player.line.hold_answers("GET /ws/runs/")
    player.context.set_offline(False)
    wait_for(lambda: player.line.caught, "the socket")
    player.press("Hint")
    player.line.mend()
    player.draw()
    player.wait_for_run("seq, assisted", 1, False)
    player.press("Hint")
    player.sees("Take a hint?")


def test_a_begun_shared_deal_waits_while_another_is_played(arrive, golf_site):
    player = arrive("/golf/")
    player.wait_for_cards()
    deal = player.stored("game.golf")["deal"]
    other = deal | {"id": deal["id"] + 1000, "number": 617}
    begun = {"key": "c" * 32, "deal": other, "line": ["s-w"] * 3, "ms": 4000, "isBegun": True}
    player.store(f"linked.golf.{other['id']}", begun)
    player.go(f"/golf/?deal={deal['id']}").sees("The deal that you had begun is kept.")
    player.draw(2)
    player.press("Menu")
    player.page.get_by_role("link", name="Back to deal 617, at move 3").tap()
    player.is_at_move(3)
    player.press("Menu")
    player.page.get_by_role("link", name="Back to the shared deal, at move 2").tap()
    player.is_at_move(2)
