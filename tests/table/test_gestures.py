"""Taps and drags, by finger and by mouse."""

import random
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from games.engine import parse_move, play, refusal
from tests.support.browser.visitor import BLANK, DESKTOP, PHONE, grip, on_screen
from tests.support.deals import KNOWN
from tests.support.positions import dealt
from tests.support.processes.programs import wait_for

PENGUIN = dealt("penguin", KNOWN["penguin"][0])


@pytest.fixture(params=[PHONE, DESKTOP], ids=["finger", "mouse"])
def player(request, site, visit):
    return visit(site, "/penguin/daily/", size=request.param).start()


def top_of(player, pile):
    return player.card_box(player.history(PENGUIN).position.piles[pile][-1])


def test_a_tap_that_slides_is_a_tap_and_mixes_with_drags(player):
    sent = len(player.steps())
    x, y = grip(top_of(player, "t1"))
    player.pointer("down", x, y)
    player.pointer("move", x + 6, y)
    player.pointer("up")
    assert parse_move(player.steps()[sent]).source == "t1"
    sent = len(player.steps())
    player.drag(top_of(player, "t2"), player.slot_box("c7"))
    assert player.steps()[sent] == "t2-c7"


def test_a_card_keeps_its_grip_and_lands_with_a_third_over_the_pile(player):
    sent, card = len(player.steps()), top_of(player, "t2")
    at = player.history(PENGUIN).position.piles["t2"][-1]
    cell = player.slot_box("c7")
    corner = cell["x"], cell["y"] + cell["height"] * 2 / 3
    player.pointer("down", card["x"] + 3, card["y"] + 3)
    player.pointer("move", card["x"] + 40, card["y"] + 40)
    player.pointer("move", corner[0] + 3, corner[1] + 3)
    expect(player.page.locator("#board .held")).to_have_count(1)
    wait_for(lambda: abs(player.card_box(at)["y"] - corner[1]) < 1, "the card to follow")
    assert player.card_box(at)["x"] == pytest.approx(corner[0], abs=1)
    player.pointer("up")
    assert player.steps()[sent] == "t2-c7"


def test_dragging_off_the_bottom_scrolls_nothing_and_a_cancelled_drag_is_no_move(site, visit):
    player = visit(site, "/penguin/daily/", size=PHONE).start()
    steps, card = player.steps(), top_of(player, "t2")
    at = player.history(PENGUIN).position.piles["t2"][-1]
    player.pointer("down", *grip(card))
    for point in [(100, 500), (100, 639), grip(player.slot_box("c7"))]:
        player.pointer("move", *point)
    expect(player.page.locator("#board .held")).to_have_count(1)
    player.pointer("cancel")
    expect(player.page.locator("#board .held")).to_have_count(0)
    assert (player.card_box(at), player.steps()) == (card, steps)
    assert player.page.evaluate("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_a_refused_move_says_why_and_a_held_card_is_not_played(player):
    assert PENGUIN.deck[0][0] == "Q"
    expect(player.page.locator("#rank-span")).to_have_text("Q→J")
    steps = player.steps()
    player.tap(player.card_box(0))
    expect(player.page.locator("#notice")).to_have_text("Q♦ is held down: K♦ does not follow Q♦.")
    player.drag(top_of(player, "t2"), player.slot_box("fS"))
    expect(player.page.locator("#notice")).to_contain_text("must wait: its foundation takes")
    player.pointer("down", *grip(top_of(player, "t1")))
    expect(player.page.locator("#board .target").first).to_be_visible()
    player.pointer("up", after=0.4)
    assert player.steps() == steps


def test_australian_has_no_second_pass_by_tap_or_key(site, visit):
    player = visit(site, "/australian/daily/", size=PHONE).start()
    for _ in range(25):
        player.tap(player.slot_box("s"))
    player.page.keyboard.press("d")
    expect(player.page.locator("#notice")).to_contain_text("no pass through the stock left")
    assert [step for step in player.steps() if step in ("s-w", "w-s")] == ["s-w"] * 24


def test_spider_says_why_it_will_not_deal(site, visit):
    deck, proof = KNOWN["spider"]
    positions = accumulate(proof, play, initial=dealt("spider", deck))
    refusals = [refusal(position, parse_move("s-t")) for position in positions]
    player = visit(site, BLANK).resume("spider", deck, proof[: refusals.index("fill_columns")])
    player.tap(player.slot_box("s"))
    expect(player.page.locator("#notice")).to_have_text("Fill every empty column before dealing.")


def test_ten_quick_taps_on_undo_are_ten_undos_and_no_zoom(site, visit):
    player = visit(site, "/golf/daily/", size=PHONE).start()
    undo = player.page.get_by_role("button", name="Undo").bounding_box()
    for box in [player.slot_box("s")] * 12 + [undo | {"y": undo["y"] + 20}] * 10:
        player.tap(box)
    expect(player.page.locator("#move-count")).to_have_text("2")
    assert player.steps() == ["s-w"] * 12 + ["undo"] * 10
    assert player.page.evaluate("visualViewport.scale") == 1


def test_after_a_storm_of_taps_and_undos_the_screen_equals_the_server(site, visit):
    player = visit(site, "/penguin/daily/", size=PHONE).start()
    chance, board = random.Random(5), player.page.locator("#board").bounding_box()
    heights = board["y"] + 200, board["y"] + board["height"] - 10  # mostly the columns’ ends
    for _ in range(120):
        if chance.random() < 0.25:
            player.page.keyboard.press("z")
        else:
            player.tap({"x": chance.uniform(0, 360), "y": chance.uniform(*heights), "width": 0})
    history = player.history(PENGUIN)
    assert len(player.steps()) > 24
    assert player.piles() == on_screen(history.position)
    assert not player.page.evaluate("wire.heard.some(({ type }) => type === 'reject')")


def test_a_double_click_moves_one_card(site, visit):
    player = visit(site, "/penguin/daily/").start()
    sent, card = len(player.steps()), top_of(player, "t1")
    player.tap(card)
    player.tap(card, after=0.1)
    assert [step for step in player.steps()[sent:] if not step.endswith("-f")] == ["t1-c1"]
