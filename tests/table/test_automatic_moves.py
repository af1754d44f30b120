"""What the table does by itself, and what it shows while a card is held."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.decks import stacked
from tests.support.browser.visitor import BLANK, PHONE, grip
from tests.support.deals import KNOWN
from tests.support.positions import dealt


@pytest.fixture
def table(site, visit):
    def table(game, places):
        return visit(site, BLANK, size=PHONE).resume(game, stacked(game, places))

    return table


def test_in_freecell_a_red_five_stays_down_while_a_black_four_is_out(table):
    last_dealt = ["5H", "4H", "4S", *(rank + suit for rank in "32A" for suit in "CDHS")]
    player = table("freecell", dict(enumerate(last_dealt, start=37)))
    piles = player.piles()
    assert [piles[name][-1] for name in ("fC", "fH", "fS", "t6")] == ["3C", "4H", "4S", "5H"]
    player.tap(player.card_box(37))
    assert player.piles()["fH"][-1] == "5H"


def test_in_draw_three_nothing_leaves_the_waste_by_itself(table):
    player = table("klondike3", {30: "AH"})
    player.tap(player.slot_box("s"))
    assert player.piles()["w"][-1] == "AH"


def test_one_undo_takes_back_a_move_with_its_three_automatic_ones(table):
    player = table("australian", {0: "3H", 7: "2H", 14: "AH", 21: "9C", 22: "TC"})
    before = player.piles()
    player.tap(player.card_box(21))
    assert player.piles()["fH"] == ["AH", "2H", "3H"]
    expect(player.page.locator("#move-count")).to_have_text("4")
    player.press("Undo")
    assert player.piles() == before


def test_a_card_taken_off_a_foundation_stays_down(table):
    player = table("klondike", {0: "AH", 7: "2S"})
    assert player.piles()["fH"] == ["AH"]
    player.drag(player.card_box(0), player.card_box(7))
    player.tap(player.slot_box("s"))
    assert player.piles()["t2"][-2:] == ["2S", "AH"]


def test_holding_a_card_shows_its_place_and_the_card_that_goes_on_it(table):
    player = table("australian", {7: "9C", 22: "TC", 3: "8C"})
    player.pointer("down", *grip(player.card_box(7)))
    expect(player.page.locator("#board .target")).to_have_attribute("data-card", "TC")
    expect(player.page.locator("#board .related")).to_have_attribute("data-card", "8C")
    player.pointer("cancel")
    expect(player.page.locator("#board .target")).to_have_count(0)


def test_animation_adds_nothing_to_a_ranked_time(site, visit):
    """With the page's timers stopped no animation can end, and the same win still arrives."""
    opening, sent = dealt("penguin", KNOWN["penguin"][0]), []
    for motion in ("no-preference", "reduce"):
        player = visit(site, "/penguin/daily/", reduced_motion=motion).start()
        position, move = player.follow(opening, KNOWN["penguin"][1], stop_before_the_last=True)
        player.page.evaluate("() => { window.setTimeout = () => 0; }")
        player.make_move(position, move)
        player.wait_until("wire.isOver")
        expect(player.page.get_by_role("heading", name="You won!")).to_be_hidden()
        sent.append(player.steps())
    assert sent[0] == sent[1]
