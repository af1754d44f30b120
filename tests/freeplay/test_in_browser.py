"""Free play, its hints and its statistics."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import legal_moves, play_line
from games.freeplay.statistics import IMPOSSIBLE_MS_A_MOVE
from games.solver import solve
from tests.support.browser.visitor import BLANK, PHONE, on_screen
from tests.support.deals import FREE, KNOWN, deciding_line
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for

GOLF = dealt("golf", FREE["golf"][0])
# Between two moves. A faster win counts, but its time does not.
BELIEVABLE_MS = 2 * IMPOSSIBLE_MS_A_MOVE


def free_game(site, visit, game, query="", **options):
    player = visit(
        site, f"/{game}/{query}", **{"size": PHONE, "reduced_motion": "reduce"} | options
    )
    player.wait_for_cards()
    return player


def figures(page, game):
    return page.locator(f"[data-game={game}] dd")


def test_a_game_starts_at_once_outlasts_a_reload_and_is_counted(site, visit):
    player = free_game(site, visit, "golf")
    proof = FREE["golf"][1]
    position = player.make_moves(GOLF, proof[:10])
    player.page.reload()
    player.wait_for_cards()
    assert player.piles() == on_screen(position)
    player.press("Undo")
    assert player.piles() == on_screen(play_line(GOLF, proof[:9]))
    player.press("Redo")
    player.hurry(position, proof[10:], BELIEVABLE_MS)
    expect(player.page.locator("#won-moves")).to_have_text(str(len(proof)))

    player.press("New game")
    expect(player.page.locator("#move-count")).to_have_text("0")
    player.tap(player.slot_box("s"))
    player.press("Menu")
    player.press("New game")
    expect(player.page.locator("#move-count")).to_have_text("0")
    page = player.open("/statistics/")
    expect(figures(page, "golf").nth(2)).to_have_text("50%")
    played, won, _, fewest, _, _, streak, longest = figures(page, "golf").all_text_contents()
    assert (played, won, fewest, streak, longest) == ("2", "1", str(len(proof)), "0", "1")

    player.open("/golf/")
    player.wait_for_cards()
    player.hurry(GOLF, proof, BELIEVABLE_MS)
    player.page.locator("#won").get_by_role("link", name="Statistics").tap()
    expect(player.page.locator("[data-game=golf] rect:visible")).to_have_count(2)


def test_every_face_shows_in_the_win_and_a_stray_tap_leaves_the_result_open(site, visit):
    deck, proof = FREE["penguin"]
    *line, last = deciding_line("penguin", deck, proof)
    player = visit(site, BLANK, size=PHONE)
    player.store("preferences", {"autoplay": False})
    player.resume("penguin", deck, line).piles()
    page, faces = player.page, player.page.locator("#board .face:visible")
    shown = faces.count()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    player.make_move(play_line(dealt("penguin", deck), line), last)
    page.clock.run_for(100)
    assert faces.count() >= shown
    page.clock.run_for(1700)
    assert faces.count() == 52
    page.clock.run_for(2000)
    assert faces.count() == 8
    page.touchscreen.tap(180, 635)
    expect(page.locator("#won")).to_be_visible()


def test_pausing_hides_the_cards_stops_the_clock_and_refuses_input(site, visit):
    player = free_game(site, visit, "golf")
    player.page.clock.install()
    player.tap(player.slot_box("s"))
    player.press("Pause")
    expect(player.page.locator("#board")).to_have_css("opacity", "0")
    shown = player.page.locator("#clock").text_content()
    player.page.clock.fast_forward("10:00")
    player.page.keyboard.press("d")
    player.page.keyboard.press("z")
    expect(player.page.locator("#clock")).to_have_text(shown)
    player.page.reload()
    expect(player.page.get_by_role("heading", name="Paused")).to_be_visible()
    player.tap(player.slot_box("s"))
    expect(player.page.locator("#move-count")).to_have_text("1")


def test_a_shared_link_gives_the_deal_and_leaves_the_game_in_progress_alone(site, visit):
    sharer = free_game(site, visit, "golf", permissions=["clipboard-read", "clipboard-write"])
    sharer.tap(sharer.slot_box("s"))
    sharer.press("Menu")
    sharer.press("Share this deal")
    expect(sharer.page.locator("#menu").get_by_text("The link is copied.")).to_be_visible()
    link = sharer.page.evaluate("navigator.clipboard.readText()").removeprefix(site.url)
    assert GOLF.deck[0] not in link

    sharer.open(link)
    sharer.wait_for_cards()
    assert sharer.piles() == on_screen(GOLF)
    sharer.page.locator("footer").get_by_role("link", name="Dansk").tap()
    expect(sharer.page).to_have_url(f"{site.url}/da{link}")
    sharer.page.locator("footer").get_by_role("link", name="English").tap()
    expect(sharer.page).to_have_url(site.url + link)
    sharer.wait_for_cards()
    sharer.press("Menu")
    sharer.press("New game")
    expect(sharer.page.locator("#notice")).to_contain_text("had in progress")
    expect(sharer.page.locator("#move-count")).to_have_text("1")


def test_freecell_by_number_deals_it_or_says_that_it_cannot_be_won(site, visit, new_bot):
    bot = new_bot(site)
    for number in (1, 11982):  # a worker that is still compiling answers too late
        wait_for(
            lambda n=number: bot.http.post(f"microsoft-deals/{n}").is_success, "a verdict", 600
        )
    player = free_game(site, visit, "freecell", "?ms=11982")
    expect(player.page.get_by_text("Deal 11982 cannot be won")).to_be_visible()
    player.press("Back to the game")
    player.press("Menu")
    player.page.get_by_label("Microsoft number").fill("1")
    player.press("Deal it")
    expect(player.page).to_have_url(f"{site.url}/freecell/?ms=1")
    assert player.piles()["t1"] == ["JD", "KD", "2S", "4C", "3S", "6D", "6S"]


@pytest.mark.parametrize("game", ["penguin", "pyramid"])
def test_following_the_hints_wins(site, visit, game):
    player = free_game(site, visit, game)
    for _ in range(250):
        if player.stored(f"game.{game}") is None:
            break
        player.ask_the_solver()
        expect(player.page.locator("#notice")).to_contain_text("Hint: ")
        player.page.keyboard.press("h")
    expect(player.page.get_by_role("heading", name="You won!")).to_be_visible()


def test_in_a_lost_position_the_hint_offers_the_way_back(site, visit):
    player = free_game(site, visit, "golf")
    position = player.hurry(GOLF, ["s-w"] * 16)
    while moves := legal_moves(position):
        position = player.make_moves(position, moves[:1])
    expect(player.page.locator("#notice")).to_contain_text("No useful move is left")
    player.ask_the_solver()
    expect(player.page.get_by_role("heading", name="There is no win from here")).to_be_visible()
    player.page.locator("[data-action=go-back]").tap()
    line = player.stored("game.golf")["line"]
    assert solve(play_line(GOLF, line)).verdict == "won"
    assert solve(play_line(GOLF, [*line, "s-w"])).verdict == "lost"


def test_a_hint_in_a_daily_is_confirmed_first_and_the_run_stays_assisted(site, visit):
    player = visit(site, "/golf/daily/", reduced_motion="reduce").start()
    player.press("Hint")
    player.press("Keep playing")
    assert not player.page.evaluate("wire.heard.some(({ type }) => type === 'hint')")
    player.press("Hint")
    player.press("Take the hint")
    expect(player.page.locator("#notice")).to_contain_text("Hint: ")
    player.page.reload()
    player.wait_for_cards()
    player.hurry(dealt("golf", KNOWN["golf"][0]), deciding_line("golf"))
    expect(player.page.get_by_text("You took a hint")).to_be_visible()
    expect(player.page.locator("#leaderboard .me")).to_contain_text("hint")


def test_a_hint_overtaken_by_an_automatic_move_is_asked_for_again(site, visit):
    opening = dealt("australian", KNOWN["australian"][0])
    player = visit(site, "/australian/daily/").start()
    player.press("Hint")
    player.press("Take the hint")
    expect(player.page.locator("#notice")).to_contain_text(re.compile("Hint: |A guess"))
    while not (position := player.history(opening).position).top("s").startswith("A"):
        player.tap(player.slot_box("s"))
    assert position.piles["s"]
    player.page.keyboard.press("1")
    player.page.keyboard.press("Escape")
    # Both keys in one task, so that the hint is asked for before the ace is known.
    player.page.evaluate(
        "for (const key of 'dh') dispatchEvent(new KeyboardEvent('keydown', { key }))"
    )
    player.wait_until("wire.heard.filter(({ type }) => type === 'hint').length === 3")
