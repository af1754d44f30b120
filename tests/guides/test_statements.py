"""Every statement in the guides is checked against the engine."""

import re

import pytest
from django.utils import translation

from frontend.guides.comparison import comparison_of
from frontend.guides.diagram import diagram_of
from frontend.guides.fine_print import fine_print
from frontend.guides.layout import areas_of
from frontend.guides.prose import WRITTEN
from frontend.rules_text import rules_of
from games.engine import get_variant
from games.engine.cards import is_red
from tests.guides import building_evidence, stock_evidence  # noqa: F401 (they fill EVIDENCE)
from tests.guides.probes import (
    EVIDENCE,
    GAMES,
    differing_fields,
    face_down,
    in_stock,
    on_table,
    one_pass,
    says,
)
from tests.support.positions import shuffled


def statements():
    with translation.override("en"):
        for game in GAMES:
            variant, prose = get_variant(game), WRITTEN[game]
            notes = [str(note.heading) for note in (*prose.tips, *prose.questions)]
            for rule in (*rules_of(variant), *fine_print(variant)):
                yield from ((game, sentence) for sentence in re.split(r"(?<=\.) ", rule))
            yield from ((game, heading) for heading in notes)


@pytest.mark.parametrize(("game", "statement"), list(statements()))
def test_the_engine_bears_out_each_statement(game, statement):
    openings = [opening for opening in EVIDENCE if statement.startswith(opening)]
    assert openings, "this statement needs evidence"
    EVIDENCE[max(openings, key=len)](game)


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        *((game, "all {pack} cards") for game in ("australian", "freecell", "yukon", "russian")),
        *((game, "all {pack} cards") for game in ("klondike", "klondike3")),
        *((game, "all {pack} cards") for game in ("eightoff", "fortythieves")),
        ("scorpion", "Sort {pack} cards into four"),
        ("fortythieves", "The {table} thieves"),
        *((game, "Sort {pack} cards into eight") for game in ("spider", "spider2", "spider4")),
        ("klondike", "the {stock} cards of the stock"),
        ("klondike3", "all {stock} cards come to the top"),
        ("pyramid", "All {table} cards are in view"),
        ("tripeaks", "only {stock} of those"),
        ("golf", "With {table} cards to clear and only {stock} in the stock"),
    ],
)
def test_the_counts_in_goals_and_contrasts_are_those_of_a_deal(game, phrase):
    counts = {"table": len(on_table(game)), "stock": in_stock(game)}
    assert says(game, phrase.format(pack=len(get_variant(game).pack), **counts))


def test_penguin_and_freecell_differ_as_told():
    assert (get_variant("penguin").cells, get_variant("freecell").cells) == (7, 4)
    assert face_down("penguin") == face_down("freecell") == 0


def test_the_yukon_family_differs_as_told():
    assert differing_fields("russian", "yukon") == {"build"}
    assert differing_fields("australian", "yukon") == {"build", "columns", "face_up", "stock"}
    assert face_down("australian") == 0
    assert face_down("yukon") == face_down("klondike")
    assert len(on_table("yukon")) == len(on_table("klondike")) + in_stock("klondike")


def test_the_games_that_build_in_suit_differ_as_told():
    assert get_variant("eightoff").cells == 2 * get_variant("freecell").cells
    assert not differing_fields("russian", "scorpion") & {"build", "lift", "empty_column"}
    assert face_down("scorpion") + in_stock("scorpion") < face_down("russian")
    assert differing_fields("fortythieves", "australian") == {
        *("copies", "columns", "lift", "empty_column")
    }


def test_the_klondikes_differ_only_in_the_stock():
    assert differing_fields("klondike", "klondike3") == {"stock"}
    assert [len(one_pass(shuffled(game, 1))[0]) for game in ("klondike", "klondike3")] == [24, 8]


def test_the_spiders_differ_only_in_their_suits():
    for game, suits in (("spider2", 2), ("spider4", 4)):
        assert differing_fields("spider", game) == {"suits", "copies"}
        assert len(get_variant(game).suits) == suits
    assert not any(map(is_red, get_variant("spider").pack))


def test_the_clearing_games_differ_as_told():
    assert len(on_table("pyramid")) == len(on_table("tripeaks")) == 28 < len(on_table("golf"))
    assert face_down("pyramid") == face_down("golf") == 0
    assert face_down("tripeaks") > 28 / 2
    assert in_stock("tripeaks") > in_stock("golf") == 16
    assert (len(get_variant("tripeaks").rows[0]), len(get_variant("golf").tableau)) == (3, 7)


def test_australian_stands_beside_yukon():
    table = comparison_of(get_variant("australian"), WRITTEN["australian"].relatives)
    assert [variant.slug for variant in table.variants] == ["australian", "yukon"]
    assert {
        "Cards on the table": ["28", "52"],
        "Face down on the table": ["–", "21"],
        "Building down": ["In suit", "In alternate colours"],
        "Stock": ["24 cards, 1 at a time", "–"],
        "Passes": ["1", "–"],
        "An empty column takes": ["A king", "A king"],
    }.items() <= dict(table.rows).items()


def test_penguin_stands_beside_freecell():
    table = comparison_of(get_variant("penguin"), WRITTEN["penguin"].relatives)
    assert {
        "What moves together": ["A sequence of any length", "A sequence, if there is room"],
        "An empty column takes": ["The rank below the beak", "Any card"],
        "Free cells": ["7", "4"],
        "King and ace join": ["Yes", "No"],
    }.items() <= dict(table.rows).items()
    assert "Stock" not in dict(table.rows)


@pytest.mark.parametrize(
    ("game", "phrase"),
    [
        ("penguin", "7 columns of 7 cards. All are face up. The beak is the marked card."),
        ("australian", "Stock. 24 cards, face down.Waste. Starts empty."),
        ("yukon", "7 columns of 1, 6, 7, 8, 9, 10 and 11 cards. Up to 5 cards"),
        ("klondike", "6 and 7 cards. Only the card at the free end of each is face up."),
        ("pyramid", "Stock. 24 cards, the top one face up."),
        ("tripeaks", "rows of 3, 6, 9 and 10 cards. Only the free cards are face up."),
        ("golf", "Stock. 16 cards, face down.Waste. Starts with one card."),
    ],
)
def test_the_layout_is_told_in_words(game, phrase):
    assert says(game, phrase)


@pytest.mark.parametrize("game", GAMES)
def test_the_diagram_shows_the_table_and_one_card_of_each_other_pile(game):
    variant = get_variant(game)
    areas = areas_of(variant)
    diagram = diagram_of(variant, areas)
    piles = sum(len(area.piles) for area in areas[1:])
    assert len({(shape.x, shape.y) for shape in diagram.shapes}) == len(on_table(game)) + piles
    backs = face_down(game) + bool(variant.stock and not variant.stock.top_face_up)
    assert sum(shape.card == "??" for shape in diagram.shapes) == backs
    assert sum(shape.is_beak for shape in diagram.shapes) == (game == "penguin")
