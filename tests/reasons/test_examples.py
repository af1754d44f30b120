"""Reasons in small positions, as a player reads them."""

import pytest
from django.utils import translation

from games import reasons
from games.engine import parse_move, play
from games.reasons.sentences import SENTENCES
from games.tactics.knots import find_knot
from games.tactics.refuting import Refutation
from tests.support.positions import arranged

SPADES = "AS 2S 3S"


def moves(line):
    return [parse_move(move) for move in line.split()]


def hint(position, line, seen=frozenset()):
    return reasons.sentence(reasons.of_move(position, moves(line), seen), position.deck)


def mistake(position, move, win=""):
    why = reasons.of_mistake(position, parse_move(move), moves(win), frozenset())
    return why and reasons.sentence(why, position.deck)


@pytest.mark.parametrize(
    ("game", "piles", "line", "said"),
    [
        (
            "freecell",
            {"t1": "4S TH", "fS": SPADES},
            "t1-c1 t1-f",
            "Frees the 4♠, which the foundation needs.",
        ),
        (
            "freecell",
            {"t1": "4S 9C TH", "fS": SPADES},
            "t1-c1 t1-c2 t1-f",
            "Digs towards the 4♠, which the foundation needs.",
        ),
        (
            "australian",
            {"t1": "6H", "t2": "7H", "t3": "2C KD"},
            "t1-t2 t3-t1",
            "Empties a column for the K♦.",
        ),
        (
            "golf",
            {"t1": "9C 8D", "t2": "7H", "w": "6S"},
            "t2-w t1-w t1-w",
            "Leads on to the 8♦, and then the 9♣.",
        ),
        (
            "golf",
            {"t1": "9C", "w": "6S", "s": "<8D>"},
            "s-w t1-w",
            "No free card is one above or below the 6♠.",
        ),
        (
            "pyramid",
            {"t16": "KC", "t17": "2C", "t22": "5H", "t23": "8S", "t24": "JS"},
            "t22+t23 t16-f",
            "Frees the K♣, which needs no partner.",
        ),
    ],
)
def test_a_hint_tells_what_the_line_does_next(game, piles, line, said):
    assert hint(arranged(game, **piles), line) == said


def test_a_face_down_card_is_named_only_to_a_player_who_has_seen_it():
    position = arranged("klondike", t1="9H", s="<8S>")
    assert hint(position, "s-w w-t1") == "No card in play has anywhere new to go."
    assert hint(position, "s-w w-t1", {1}) == "Heads for the 8♠, to put it on the 9♥."


def test_what_an_unseen_card_does_next_changes_no_reason():
    said = {
        hint(arranged("klondike", t1="9H 4C", t2="5D", t3="9D", s=f"<{card}>"), line)
        for card, line in [
            ("8S", "t1-t2 s-w w-t1"),
            ("AS", "t1-t2 s-w w-f"),
            ("8C", "t1-t2 s-w w-t3"),
        ]
    }
    assert said == {"Uncovers the 9♥, ready for a card that has yet to turn up."}


def test_a_mistake_is_explained_by_a_proof_before_anything_else():
    position = arranged("australian", t1="9C", w="7H 3H", s="<2C> <6H>", fH="AH 2H")
    assert mistake(position, "s-w", "w-f") == "The 6♥ now lies over the 3♥, and has nowhere to go."
    after = play(position, "s-w")
    why = reasons.of_refutation(after, Refutation((), find_knot(after)))
    assert reasons.sentence(why, after.deck) == (
        "The 6♥ lies over its own place, the 7♥, so the 3♥ never gets out."
    )


def test_a_knot_that_rests_on_an_unseen_card_is_not_told():
    position = arranged("russian", t1="<7H> <4H> 3H 6H", t2="AC", fH="AH 2H")
    assert reasons.of_loss(position, frozenset()) is None
    assert reasons.of_loss(position, {0, 1}).code == "knot"


def test_a_mistake_with_no_proof_is_set_against_the_win():
    position = arranged("australian", t1="TC", w="9C", s="<5D> <2D>")
    assert mistake(position, "s-w", "w-t1") == "That buries the 9♣, which could have been played."


def test_the_last_cell_is_named_when_it_ends_the_game():
    columns = dict(enumerate(["KS 5C", "KC", "KD", "KH", "5S", "9S", "9C", "3S"], start=1))
    piles = {f"t{number}": cards for number, cards in columns.items()}
    position = arranged("freecell", c1="7S", c2="7C", c3="JS", **piles)
    assert (
        mistake(position, "t1-c4") == "That takes the last free cell, and no useful move is left."
    )


@pytest.mark.parametrize("language", ["sv", "da"])
def test_every_translation_names_the_same_cards(language):
    for code, english in SENTENCES.items():
        reason = reasons.Reason(code, (0, 1, 2))
        with translation.override(language):
            said = reasons.sentence(reason, ("TH", "KS", "2D"))
        assert said != reasons.sentence(reason, ("TH", "KS", "2D"))
        assert ("10♥" in said, "K♠" in said, "2♦" in said) == (
            "(card)" in str(english),
            "(other)" in str(english),
            "(third)" in str(english),
        )
