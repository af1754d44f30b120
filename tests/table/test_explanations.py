"""The table's explanations: refusals, hints, and finding a rank."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.decks import stacked
from tests.support.browser.visitor import BLANK, PHONE, SMALL_PHONE, SMALL_PHONE_SIDEWAYS, grip
from tests.support.positions import shuffled

# The ends of the first three columns are 2♥, 9♣ and 10♣, and 3♥ is at the top of the fifth.
AUSTRALIAN = stacked("australian", {21: "2H", 22: "9C", 23: "TC", 4: "3H"})

_UNDER_THE_NOTICE = """() => {
  const notice = document.querySelector("#notice").getBoundingClientRect();
  return [...document.querySelectorAll("#board :is(.card, .slot)")]
    .filter((card) => getComputedStyle(card).visibility === "visible")
    .filter((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      const foot = Math.min(bottom, card.parentElement.getBoundingClientRect().bottom);
      return left < notice.right && notice.left < right && top < notice.bottom && notice.top < foot;
    })
    .map(({ dataset }) => dataset.card ?? dataset.pile);
}"""


@pytest.fixture
def player(site, visit):
    player = visit(site, BLANK, size=PHONE, reduced_motion="reduce")
    player.store("preferences", {"autoplay": False})
    return player


def hint(player, move):
    """Asks for a hint, and answers in the solver's place."""
    advice = {"verdict": "won", "move": move, "back_to": None}
    player.page.route("**/hints", lambda route: route.fulfill(json=advice))
    player.press("Hint")
    expect(player.page.locator("#board .arrows .hint")).to_be_visible()


def test_a_refusal_names_and_outlines_the_cards_near_the_move_until_the_next_touch(player):
    player.page.clock.install()
    player.resume("australian", AUSTRALIAN)
    notice, two = player.page.locator("#notice"), player.card_box(21)
    player.tap(two)
    player.page.clock.fast_forward(60_000)
    expect(notice).to_have_text("2♥ goes only on 3♥.")
    expect(notice.get_by_role("img").first).to_have_accessible_name("2 of hearts")
    assert player.marked("meant") == ["3H"]
    assert 0 < notice.bounding_box()["y"] - (two["y"] + two["height"]) < 20

    player.tap(player.card_box(22))
    expect(notice).to_be_empty()
    assert (player.marked("meant"), player.marked("landed")) == ([], ["9C"])


def test_a_hint_draws_an_arrow_between_the_cards_that_it_names(player):
    player.resume("australian", AUSTRALIAN)
    hint(player, "t2-t3")
    expect(player.page.locator("#notice")).to_have_text("Hint: 9♣ onto 10♣.")
    assert (player.marked("selected"), player.marked("target")) == (["9C"], ["TC"])
    arrow = player.page.locator("#board .arrows .hint").bounding_box()
    assert arrow["x"] < player.card_box(23)["x"] < arrow["x"] + arrow["width"]
    player.tap(player.card_box(22))
    assert player.piles()["t3"][-2:] == ["TC", "9C"]
    expect(player.page.locator("#board .arrows .hint")).to_have_count(0)


def test_an_arrow_that_points_up_leaves_its_cards_rank_and_suit_bare(player):
    player.resume("freecell", stacked("freecell", {}))
    hint(player, "t8-c4")
    arrow = player.page.locator("#board .arrows .hint").bounding_box()
    card = player.page.locator("#board .selected").bounding_box()
    assert arrow["y"] + arrow["height"] == pytest.approx(card["y"], abs=5)


@pytest.mark.parametrize(("game", "move"), [("penguin", "t7-c1"), ("golf", "s-w")])
def test_no_notice_covers_a_card_on_a_full_table_that_is_turned(player, game, move):
    player.page.goto(f"{player.site.url}/{game}/")
    player.wait_for_cards()
    hint(player, move)
    for width, height in (SMALL_PHONE_SIDEWAYS, SMALL_PHONE):
        player.page.set_viewport_size({"width": width, "height": height})
        for _ in ("large print", "normal print"):
            player.page.keyboard.press("l")
            player.wait_until(f"!({_UNDER_THE_NOTICE})().length")
            expect(player.page.locator("#notice")).to_contain_text("Hint: ")
            expect(player.page.locator("#notice")).to_be_in_viewport(ratio=0.99)


def test_a_refusal_on_a_full_table_moves_no_card(player):
    player.page.set_viewport_size({"width": 320, "height": 500})
    player.resume("penguin", " ".join(shuffled("penguin", seed=3).deck))
    player.page.keyboard.press("l")
    player.piles()
    buried = shuffled("penguin", seed=3).piles["t3"][-2]
    before = player.card_box(buried)
    player.tap(before)
    expect(player.page.locator("#notice")).to_contain_text("Q♣")
    assert player.card_box(buried) == before
    assert not player.page.evaluate(_UNDER_THE_NOTICE)


def test_a_wrong_pair_and_a_card_with_no_place_are_explained_at_the_tap(player):
    notice = player.page.locator("#notice")
    player.resume("pyramid", stacked("pyramid", {21: "8C", 22: "4S"}))
    for at in (21, 22):
        player.tap(player.card_box(at))
    expect(notice).to_contain_text("8♣")
    assert player.marked("selected") == ["4S"]

    opening = shuffled("australian", seed=3)
    player.store("preferences", {"autoplay": False, "twoTaps": True})
    player.resume("australian", " ".join(opening.deck))
    player.piles()
    player.tap(player.card_box(opening.deck.index("9H")))
    expect(notice).to_contain_text("9♥ goes only on 10♥")


def test_empty_places_say_what_they_take(player):
    player.resume("freecell", stacked("freecell", {}))
    notice = player.page.locator("#notice")
    expect(player.page.locator('.slot[data-pile="c1"]')).to_have_text("Any card")
    expect(player.page.locator('.slot[data-pile="fH"]')).to_have_attribute("data-mark", "AH")
    player.tap(player.slot_box("c1"))
    expect(notice).to_have_text("A free cell takes any one card.")
    player.tap(player.slot_box("fH"))
    expect(notice).to_have_text("This foundation takes A♥ next.")


def test_a_rank_or_a_held_foundation_lights_up_only_cards_that_are_face_up(player):
    # The first two columns end in 7♥ and 7♣. The 7♠ is face down, and A♥ ends the last column.
    player.resume("klondike", stacked("klondike", {0: "7H", 7: "7C", 1: "7S", 27: "AH", 40: "7D"}))
    player.press("Find")
    player.press("7")
    assert player.marked("lit") == ["7C", "7H"]
    expect(player.page.locator("#notice")).to_have_text("Face up: 7♥ 7♣")
    player.page.keyboard.press("a")
    assert player.marked("lit") == ["AH"]

    player.pointer("down", *grip(player.slot_box("fH")))
    expect(player.page.locator("#board .meant")).to_have_attribute("data-card", "AH")
    lit = player.marked("lit")
    assert "7H" in lit
    assert {card[1] for card in lit} == {"H"}
