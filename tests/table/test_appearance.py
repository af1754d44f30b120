"""Long columns, and the settings."""

import json
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from games.engine import play_line
from tests.support.browser.visitor import BLANK, PHONE, PHONE_SIDEWAYS
from tests.support.positions import dealt
from tests.support.processes.programs import ROOT
from tests.support.shared_data import shared_lines


def column_of_33():
    """A game in which the first column has taken most of the pack."""
    return json.loads((ROOT / "tests/vectors/column-of-33.json").read_text())


@pytest.mark.parametrize("size", [PHONE, PHONE_SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("source", [column_of_33, lambda: shared_lines("long-column.jsonl")[0]])
def test_in_a_long_column_every_index_shows_and_every_card_can_be_picked(site, visit, size, source):
    game = source()
    player = visit(site, BLANK, size=size, reduced_motion="reduce")
    player.store("preferences", {"autoplay": False})
    player.resume("australian", game["deck"], game["moves"])
    player.piles()
    position = play_line(dealt("australian", game["deck"]), game["moves"])
    column = max((position.piles[name] for name in position.variant.tableau), key=len)
    assert len(column) >= 26

    board = player.page.locator("#board").bounding_box()
    tops = [*(player.card_box(at)["y"] for at in column), board["y"] + board["height"]]
    for at, (top, next_top) in zip(column, pairwise(tops), strict=True):
        card = player.page.locator(f'#board .card[data-id="{at}"]')
        for index in (".index-rank", ".index-suit"):
            box = card.locator(index).evaluate("(part) => part.getBoundingClientRect().toJSON()")
            assert box["height"] >= 6.5
            assert top <= box["top"] < box["bottom"] <= next_top + 0.5
        x, y = player.card_box(at)["x"] + 20, (top + min(next_top, top + 20)) / 2
        player.pointer("down", x, y)
        player.pointer("move", x + 30, y)
        expect(card).to_contain_class("held")
        player.pointer("cancel")


def test_the_settings_change_the_table_and_last(site, visit):
    player = visit(site, "/klondike/", size=PHONE, color_scheme="light")
    player.wait_for_cards()
    page = player.page

    def looks():
        player.piles()
        colours = (
            "[...document.querySelectorAll('#board .face')].map((f) => getComputedStyle(f).color)"
        )
        return {
            "colours": len(set(page.evaluate(colours))) > 2,
            "stock_on_the_left": player.slot_box("s")["x"] < player.slot_box("fC")["x"],
            "local_letters": page.locator(
                '#board [href="#rank-E"], #board [href="#rank-D"], #board [href="#rank-Kn"]'
            ).count()
            > 0,
            "no_clock": page.locator("#clock").is_hidden(),
            "dark": page.evaluate("getComputedStyle(document.documentElement).colorScheme")
            == "dark",
        }

    assert not any(looks().values())
    player.press("Menu")
    player.press("Settings")
    for label in (
        "Four-colour",
        "Left-handed",
        "Nordic letters",
        "Hide the clock",
        "Sound",
        "Dark",
    ):
        page.locator("#settings label", has_text=label).tap()
    player.press("Done")
    player.tap(player.slot_box("s"))
    assert all(looks().values()), looks()
    page.reload()
    player.wait_for_cards()
    assert all(looks().values())
