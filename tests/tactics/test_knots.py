import random
from itertools import accumulate

import pytest

from games.engine import play
from games.solver import solve
from games.tactics.careless import Game
from games.tactics.knots import find_knot
from tests.support.positions import arranged, playout, shuffled


def named(position, known=None):
    knot = find_knot(position, known)
    faces = position.deck
    return knot and (
        faces[knot.card],
        knot.blocked is not None and faces[knot.blocked],
        sorted(faces[at] for at in knot.cards),
    )


def test_a_card_over_its_own_parent_and_a_lower_card_of_its_suit_is_a_knot():
    assert named(arranged("australian", w="7H 3H 6H")) == ("6H", "3H", ["3H", "6H", "7H"])


def test_the_card_with_nowhere_to_go_is_not_one_that_is_only_covered():
    position = arranged("australian", w="5H KH QH", t1="")
    assert named(position)[:2] == ("QH", "5H")


def test_there_is_no_knot_while_the_parent_can_be_reached():
    assert named(arranged("australian", w="3H 6H", t1="7H")) is None


def test_a_waste_that_comes_round_again_ties_no_knot():
    assert named(arranged("klondike", w="7S 7C 3H 6H")) is None


def test_a_face_down_card_cannot_carry_the_knot_away():
    column = "<7S> <7C> <3H> 6H"
    assert named(arranged("klondike", t1=column)) == ("6H", "3H", ["3H", "6H", "7C", "7S"])


def test_a_knot_does_not_rest_on_a_card_that_is_not_known():
    position = arranged("klondike", t1="<7S> <7C> <3H> 6H")
    assert named(position, known={1, 2, 3}) is None


def test_a_king_in_golf_is_stranded_once_the_queens_are_gone():
    assert named(arranged("golf", t1="KS", w="QC QD QH QS 5C")) == ("KS", False, ["KS"])
    assert named(arranged("golf", t1="KS", w="QC QD QH 5C QS")) is None


def test_a_pyramid_card_cannot_pair_with_one_that_it_covers():
    position = arranged("pyramid", t1="9H", t2="4H", f="4C 4D 4S 9C 9D 9S")
    assert named(position) == ("9H", False, ["4H", "9H"])


@pytest.mark.parametrize("game", ["australian", "russian", "golf", "tripeaks", "pyramid"])
def test_no_position_with_a_knot_can_be_won_whatever_its_unknown_cards(game):
    knots = 0
    for seed in range(20):
        for _, position in list(playout(shuffled(game, seed), seed, 80))[::-12]:
            known = set(range(len(position.deck))) - position.face_down
            if find_knot(position):
                knots += 1
                assert solve(position).verdict == "lost"
            if find_knot(position, known):
                other = Game(position).redealt(random.Random(seed)).position
                assert solve(other).verdict == "lost"
    assert knots


@pytest.mark.parametrize("game", ["penguin", "freecell", "klondike", "klondike3", "yukon"])
def test_no_position_on_the_way_to_a_win_has_a_knot(game):
    openings = [shuffled(game, seed) for seed in range(3)]
    lines = [accumulate(solve(each, 0.2).moves, play, initial=each) for each in openings]
    on_the_way = [position for line in map(list, lines) if len(line) > 1 for position in line]
    assert on_the_way
    assert not any(map(find_knot, on_the_way))
