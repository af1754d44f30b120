"""Play with large print, two taps, forced colours and other keyboard layouts."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.decks import stacked
from tests.support.browser.visitor import BLANK, PHONE, grip, on_screen
from tests.support.deals import FREE
from tests.support.positions import dealt

# The first three columns end in 9♣, 10♥ and 10♦.
KLONDIKE = stacked("klondike", {0: "9C", 7: "TH", 13: "TD"})


@pytest.fixture
def table(site, visit):
    def table(preferences=(), **options):
        player = visit(site, BLANK, size=PHONE, **options)
        player.store("preferences", {"autoplay": False, **dict(preferences)})
        player.resume("klondike", KLONDIKE).piles()
        return player

    return table


def style_of(player, selector, name):
    element = player.page.locator(selector).first
    return element.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def test_one_tap_gives_large_print_and_two_fingers_magnify_the_table(table):
    player = table(reduced_motion="reduce")
    rank = player.page.locator('[data-card="9C"] .index-rank')
    before = rank.bounding_box()["height"]
    assert before >= 20
    player.press("Large print")
    piles = player.piles()
    assert rank.bounding_box()["height"] > 1.25 * before
    assert style_of(player, '.slot[data-pile="w"]', "borderColor") == "rgb(255, 255, 255)"

    card = player.card_box(0)
    player.pinch(card["x"] + 150, card["y"] + 30)
    player.wait_until("visualViewport.scale > 1.2")
    assert player.piles() == piles


def test_with_two_taps_a_card_waits_for_its_place_and_flies_there_slowly(table):
    player = table({"twoTaps": True, "slowMotion": True})
    player.tap(player.card_box(0))
    assert (player.marked("selected"), player.marked("target")) == (["9C"], ["TD", "TH"])
    assert player.stored("game.klondike")["line"] == []
    player.pointer("down", *grip(player.card_box(13)))
    expect(player.page.locator('.selected[data-card="TD"]')).to_be_attached()
    player.pointer("up", after=1)  # a slow finger
    assert player.stored("game.klondike")["line"] == ["t1-t3"]
    assert style_of(player, '[data-card="9C"]', "transitionDuration") == "0.665s"


def test_the_piles_go_to_the_bottom_and_the_felt_and_the_backs_change(table):
    player = table(reduced_motion="reduce")
    looks = [("#table", "backgroundImage"), ("#board .back", "backgroundImage")]
    before = [style_of(player, *look) for look in looks]
    player.press("Menu")
    player.press("Settings")
    for choice in ("[name=felt][value=red]", "[name=back][value=knit]", "[name=pilesBelow]"):
        player.page.locator(f"#settings label:has({choice})").tap()
    player.press("Done")
    assert not set(before) & {style_of(player, *look) for look in looks}
    assert player.slot_box("s")["y"] > PHONE[1] * 0.7
    player.tap(player.slot_box("s"))
    assert len(player.piles()["w"]) == 1


def test_with_forced_colours_black_cards_edges_and_targets_show(table, whole_browser):
    options = {"forced_colors": "active", "color_scheme": "dark", "browser": whole_browser}
    player = table({"twoTaps": True}, **options)
    picture = Image.open(BytesIO(player.page.screenshot(clip=player.card_box(0))))
    shades = picture.convert("L").histogram()
    dark, light = sum(shades[:60]), sum(shades[200:])
    assert light > dark > 0.15 * light
    player.tap(player.card_box(0))
    marks = [style_of(player, f"#board .{mark}", "outlineStyle") for mark in ("selected", "target")]
    assert marks == ["solid", "dashed"]


def test_the_keys_work_where_they_type_other_letters(table):
    player = table(reduced_motion="reduce")
    for key, code in [("в", "KeyD"), ("ي", "KeyD"), ("я", "KeyZ"), ("é", "Digit2")]:
        player.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    assert player.stored("game.klondike")["line"] == ["s-w"]
    expect(player.page.locator(":focus")).to_have_accessible_name(
        "column 2: 10 of hearts, on 1 face down"
    )


@pytest.mark.parametrize("ms", [0, 1000], ids=["as the cards go home", "as they wheel"])
def test_a_new_game_during_the_closing_animation_is_left_in_peace(site, visit, ms):
    deck, proof = FREE["golf"]
    player = visit(site, BLANK, size=PHONE)
    page = player.page
    page.clock.install(time=0)
    player.resume("golf", deck, proof[:-1])
    page.clock.pause_at(3600)
    player.make_move(play_line(dealt("golf", deck), proof[:-1]), proof[-1])
    page.clock.run_for(ms)
    expect(page.locator("#board.celebrating")).to_have_count(int(ms > 0))

    page.keyboard.press("n")
    expect(page.locator('#board .card[data-pile="s"]')).to_have_count(16)
    for _ in range(4):
        page.clock.run_for(700)
        assert page.locator(".celebrating, #won[open]").count() == 0
    page.clock.resume()
    assert player.piles() == on_screen(dealt("golf", deck))
