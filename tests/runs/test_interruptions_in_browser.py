"""A run in the browser resumes after everything that can interrupt it."""

import re

import pytest
from playwright.sync_api import expect

from frontend.templatetags.kabale import stopwatch
from games.engine import play
from tests.support.browser.visitor import PHONE, on_screen
from tests.support.deals import KNOWN
from tests.support.positions import dealt

PENGUIN, PENGUIN_PROOF = dealt("penguin", KNOWN["penguin"][0]), KNOWN["penguin"][1]
AUSTRALIAN, AUSTRALIAN_PROOF = dealt("australian", KNOWN["australian"][0]), KNOWN["australian"][1]


@pytest.fixture
def player(site, visit):
    return visit(site, "/penguin/daily/", size=PHONE, reduced_motion="reduce").start()


def stored(site, columns):
    return site.sql(f"SELECT {columns} FROM games_run ORDER BY id DESC LIMIT 1")[0]


def test_a_start_that_has_to_queue_says_so_and_then_deals(site, visit):
    player, queue = visit(site, "/golf/daily/", size=PHONE), []
    player.page.route("**/run?*", lambda request: queue.append(request))
    player.press("Start")
    expect(player.page.locator("#message")).to_have_text("Connecting to the server…")
    queue.pop().continue_()
    player.wait_for_cards()
    expect(player.page.locator("#message")).to_be_empty()


def test_a_reload_keeps_the_position_the_undo_history_and_the_clock(site, visit):
    player = visit(site, "/australian/daily/").start()
    earlier, move = player.follow(AUSTRALIAN, AUSTRALIAN_PROOF, moves=39)
    player.make_move(earlier, move)
    position = player.history(AUSTRALIAN).position
    site.sql(
        "UPDATE games_run SET started_at = datetime(started_at, '-10 minutes') WHERE ms IS NULL"
    )

    player.page.reload()
    player.wait_for_cards()
    assert player.piles() == on_screen(position)
    expect(player.page.locator("#clock")).to_have_text(re.compile(r"^1\d:\d\d$"))
    player.press("Undo")
    assert player.piles() == on_screen(earlier)


def test_a_second_tab_follows_the_first_and_can_go_on(player):
    position, move = player.follow(PENGUIN, PENGUIN_PROOF, moves=2)
    first = player.page
    player.open("/penguin/daily/")
    player.wait_for_cards()
    assert player.piles() == on_screen(position)
    player.make_move(position, move)
    player.piles()
    count = player.page.locator("#move-count").text_content()
    first.bring_to_front()
    expect(first.locator("#move-count")).to_have_text(count)
    piles, player.page = player.piles(), first
    assert player.piles() == piles != on_screen(position)


def test_moves_show_at_once_offline_and_outlast_closing_the_page(site, player):
    position, move = player.follow(PENGUIN, PENGUIN_PROOF, moves=1)
    (seq,) = stored(site, "seq")
    player.context.set_offline(True)
    player.make_move(position, move)
    piles = player.piles()
    assert piles != on_screen(position)
    expect(player.page.get_by_text("your moves are kept.")).to_be_visible()
    player.page.close()
    assert stored(site, "seq") == (seq,)

    player.context.set_offline(False)
    player.open("/penguin/daily/")
    player.wait_for_cards()
    assert player.steps()[seq] == str(move)
    assert player.piles() == piles


def test_a_win_made_offline_arrives_once_with_the_servers_time(site, player):
    position, move = player.follow(PENGUIN, PENGUIN_PROOF, stop_before_the_last=True)
    player.context.set_offline(True)
    player.make_move(position, move)
    expect(player.page.get_by_text("You did it!")).to_be_visible()
    assert stored(site, "status") == ("playing",)
    player.context.set_offline(False)
    expect(player.page.get_by_role("heading", name="You won!")).to_be_visible()
    expect(player.page.locator("#result-time")).to_have_text(stopwatch(*stored(site, "ms")))
    expect(player.page.locator("#leaderboard .me")).to_have_count(1)


def test_only_an_unseen_card_waits_for_the_network(site, visit):
    player = visit(site, "/australian/daily/").start()
    position = play(player.history(AUSTRALIAN).position, "s-w")
    player.context.set_offline(True)
    player.tap(player.slot_box("s"))
    assert player.piles()["w"] == ["??"]
    player.context.set_offline(False)
    expect(player.page.locator(f'#board [data-card="{position.top("w")}"]')).to_be_visible()


def test_play_goes_on_through_a_killed_server_and_the_clock_is_the_servers_again(site, player):
    position, move = player.follow(PENGUIN, PENGUIN_PROOF, moves=3)
    (seq,) = stored(site, "seq")
    # As on a locked phone, which loses its connection while its page's clock stands still.
    site.sql(
        "UPDATE games_run SET started_at = datetime(started_at, '-5 minutes') WHERE ms IS NULL"
    )
    site.kill()
    try:
        expect(player.page.get_by_text("Reconnecting")).to_be_visible()
        player.make_move(position, move)
    finally:
        site.start_web()
    expect(player.page.get_by_text("Reconnecting")).to_be_hidden()
    assert player.steps()[seq] == str(move)
    assert player.piles() == on_screen(player.history(PENGUIN).position)
    expect(player.page.locator("#clock")).to_have_text(re.compile(r"^[5-9]:\d\d$"))


def test_a_silent_connection_is_replaced(site, visit):
    player = visit(site, "/")
    connections = []

    def swallow_the_first_connections_moves(socket):
        server = socket.connect_to_server()
        connections.append(socket)
        is_first = len(connections) == 1
        socket.on_message(lambda frame: is_first or server.send(frame))

    player.page.route_web_socket("**/ws/runs/*", swallow_the_first_connections_moves)
    player.page.goto(f"{site.url}/golf/daily/")
    player.start().tap(player.slot_box("s"))
    expect(player.page.locator('#board .card[data-pile="w"][data-card]')).to_have_count(2)
    assert (len(connections), stored(site, "seq")) == (2, (1,))


def test_after_giving_up_the_deal_can_be_practised_unranked(site, player):
    player.press("Menu")
    player.press("Give up")
    player.press("Give up")
    player.page.get_by_text("More", exact=True).click()
    player.press("Practise this deal")
    player.wait_for_cards()
    before = stored(site, "status, seq")
    piles = player.piles()
    player.tap(player.card_box(PENGUIN.piles["t1"][-1]))
    assert player.piles() != piles
    assert stored(site, "status, seq") == before
    assert before[0] == "given_up"
