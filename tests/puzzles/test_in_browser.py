import re

import pytest
from playwright.sync_api import expect

from games.engine import legal_moves, parse_move, play_line
from tests.support.browser.axe import check_with_axe
from tests.support.browser.tab_player import Player
from tests.support.browser.visitor import PHONE
from tests.support.processes.programs import wait_for
from tests.support.puzzles import IDLE, KNOWN, PENGUIN, RIGHT, WRONG

TRIES = "**/puzzles/penguin/tries"


@pytest.fixture(scope="module")
def site(site):
    site.python(
        "from tests.support.puzzles import stock_up\n"
        "stock_up(10), stock_up(2, first=10, use='offline')\n"
        "stock_up(2, 'australian'), stock_up(1, 'klondike3')"
    )
    return site


def says(visitor, words):
    expect(visitor.page.locator("#caption-panel .words")).to_contain_text(words)


def play(visitor, move, then, puzzle=PENGUIN):
    visitor.make_move(puzzle.position, move)
    says(visitor, then)


def opened(visit, site, path, **options):
    visitor = visit(site, path, size=PHONE, **options)
    says(visitor, "Find one.")
    return visitor


def sizes(piles):
    """Of the columns, which a swap of suits leaves alike."""
    return {name: len(pile) for name, pile in piles.items() if pile and name[0] == "t"}


def test_a_wrong_move_is_refuted_and_a_second_try_is_not_rated(visit, site):
    player = opened(visit, site, "/penguin/puzzles/")
    play(player, IDLE, "changes nothing")
    assert sizes(player.piles()) == sizes(PENGUIN.position.piles)
    play(player, WRONG, re.compile(r"That loses\. .\d+ .*o useful move is left"))
    refuted = play_line(PENGUIN.position, [WRONG, *PENGUIN.losses[WRONG].line])
    assert sizes(player.piles()) == sizes(refuted.piles)
    check_with_axe(player.page)
    rating = player.page.locator("#puzzle-rating").text_content()
    player.context.set_offline(True)  # neither a second try nor the next puzzle needs the server
    player.press("Try again")
    first = player.piles()
    play(player, RIGHT, re.compile(r"^Right! [A-Z]"))
    assert player.marked("lit")
    player.press("Next")
    says(player, "Find one.")
    assert player.piles() != first
    assert player.page.locator("#puzzle-rating").text_content() == rating != "1000?"


def test_a_try_whose_reply_is_lost_is_sent_again_and_counts_once(visit, site):
    player = opened(visit, site, "/penguin/puzzles/")
    player.page.route(TRIES, lambda route: (route.fetch(), route.abort()), times=1)
    play(player, RIGHT, "cannot be reached")
    player.press("Send again")
    says(player, re.compile(r"Right! \+\d+"))
    games = player.page.request.get(f"{site.url}/api/v1/puzzles").json()["games"]
    assert games[0]["tries"] == 1


def test_every_card_can_be_read_and_a_tap_never_picks_between_places(visit, site):
    position = KNOWN["klondike3"].position
    player = opened(visit, site, "/klondike3/puzzles/")
    face_down = position.face_down - {*position.piles["s"]}
    assert player.marked("seen-through") == sorted(position.deck[at] for at in face_down)
    listed = "(all) => all.map((card) => Number(card.dataset.at))"
    strip = player.page.locator("#stock-strip [data-at]").evaluate_all(listed)
    waiting = [*position.piles["s"][::-1], *position.piles["w"][::-1]]
    assert (strip[: len(waiting)], {*strip[len(waiting) :]}) == (waiting, face_down)
    check_with_axe(player.page)

    source, target, *_ = [move for move in legal_moves(position) if move.source != "s"][-1]
    player.tap(player.card_box(position.piles[source][-1]))
    expect(player.page.locator("#notice")).to_contain_text("Where to?")
    assert len(player.marked("target")) == 2
    with player.page.expect_request("**/tries") as sent:
        player.tap(player.card_box(position.piles[target][-1]))
    assert sent.value.post_data_json["move"] == f"{source}-{target}"


def test_the_puzzle_of_the_day_is_solved_by_keyboard(visit, site):
    player = visit(site, "/puzzles/today/")
    says(player, "Find one.")
    puzzle = KNOWN[player.page.evaluate("JSON.parse(window['rule-file'].textContent).slug")]
    move = parse_move(next(iter(puzzle.wins)))
    for key in [move.source[1], *["ArrowUp"] * (move.cards - 1), " ", move.target[1], " "]:
        player.page.keyboard.press(key)
    says(player, "Right! +")
    expect(player.page.get_by_role("link", name="More puzzles")).to_be_focused()


def test_a_key_that_is_held_on_next_makes_no_move_in_the_next_puzzle(visit, site):
    player = visit(site, "/penguin/puzzles/")
    says(player, "Find one.")
    play(player, RIGHT, "Right! +")
    player.page.keyboard.down("Enter")
    says(player, "Find one.")
    before = player.piles()
    for column in "1234567":
        player.page.keyboard.press(column)
        player.page.keyboard.down("Enter")
    assert player.piles() == before
    assert not player.marked("selected")
    says(player, "Find one.")


def test_a_rush_survives_a_reload_and_ends_with_its_misses_to_look_at(visit, site):
    player = visit(site, "/penguin/puzzles/rush/", size=PHONE)
    player.press("Start")
    says(player, "Puzzle 1")
    play(player, RIGHT, "Puzzle 2")
    player.page.reload()
    says(player, "Puzzle 2")
    play(player, WRONG, "Misses: 1 of 3")
    player.press("Menu"), player.press("End the rush")
    says(player, "You solved 1. The rush is over. A new personal best!")
    check_with_axe(player.page)
    player.press("Misses")
    says(player, "That loses.")


def test_without_a_connection_a_stored_puzzle_is_set_unrated_until_it_is_back(browser, site):
    player = Player(browser, site, "/puzzles/", service_workers="allow").install()
    check_with_axe(player.page)
    player.wait_until("localStorage['kabale.puzzles.penguin']")
    is_stored = "caches.match('/penguin/puzzles/', { ignoreVary: true }).then(Boolean)"
    wait_for(lambda: player.page.evaluate(is_stored), "the stored page")
    player.go_offline()
    player.go("/puzzles/").page.get_by_role("link", name="Puzzles: Penguin").tap()
    says(player, "this one is not rated")
    player.go_online()
    with player.page.expect_request_finished(lambda request: request.url.endswith("/next")):
        play(player, RIGHT, "Right!")
    player.press("Next")
    expect(player.page.locator("#puzzle-rating")).to_have_text("1000?")
    player.leave()
    assert player.errors == []
