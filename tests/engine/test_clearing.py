import pytest

from games.engine import is_won, parse_move, play, play_line, refusal
from tests.support.positions import arranged


def why_not(position, move):
    return refusal(position, parse_move(move))


@pytest.mark.parametrize("cover", ["t2", "t3"])
def test_a_pyramid_king_with_one_card_on_it_stays(cover):
    assert why_not(arranged("pyramid", t1="KS", **{cover: "4D"}), "t1-f") == "covered"


@pytest.mark.parametrize("move", ["t1+t1", "w+w", "s+s"])
def test_no_card_pairs_with_itself(move):
    assert why_not(arranged("pyramid", t1="6S", w="6D 7D", s="<6H> 7H"), move) == "same_pile"


def test_a_card_does_not_pair_with_the_one_that_covers_it():
    assert why_not(arranged("pyramid", t1="6S", t2="7D"), "t1+t2") == "covered"


@pytest.mark.parametrize("move", ["t1+w", "w+t1"])
def test_a_pair_is_written_in_either_order_and_the_stock_may_remain(move):
    assert is_won(play(arranged("pyramid", t1="6S", w="7D", s="<2C> 3C"), move))


def test_pyramid_has_three_passes():
    position = play_line(arranged("pyramid", t1="6S", s="2C"), ["s-w", "w-s", "s-w", "w-s", "s-w"])
    assert why_not(position, "w-s") == "no_pass_left"


@pytest.mark.parametrize(
    ("game", "waste", "card", "code"),
    [
        ("tripeaks", "KD", "AS", None),
        ("tripeaks", "AD", "KS", None),
        ("golf", "KD", "AS", "not_a_neighbour"),
        ("golf", "AD", "KS", "not_a_neighbour"),
        ("golf", "KD", "QS", None),
    ],
)
def test_king_and_ace_are_neighbours_only_in_tripeaks(game, waste, card, code):
    assert why_not(arranged(game, t1=card, w=waste), "t1-w") == code


def test_a_tripeaks_card_turns_up_when_both_covers_have_left():
    position = play(arranged("tripeaks", t1="<9S>", t4="2D", t5="3D", w="AC"), "t4-w")
    assert position.visible_piles()["t1"] == ["??"]
    assert play(position, "t5-w").visible_piles()["t1"] == ["9S"]
