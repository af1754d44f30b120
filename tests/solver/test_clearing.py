import pytest

from games.solver import solve
from games.solver.kernels import clearing
from tests.solver.consistency import (
    check_against_every_move,
    check_known_verdicts,
    check_losses,
    shuffled_with,
    winnable_deals,
)
from tests.support.positions import arranged, shuffled

VARIANTS = [
    ("golf", {}),
    ("tripeaks", {}),
    ("pyramid", {}),
    ("golf", {"wrap": True, "stock": {"draw": 2, "starts_waste": False}}),
    ("pyramid", {"stock": {"top_face_up": False, "passes": 2}}),
]


def line_of(position):
    return " ".join(map(str, solve(position).moves))


@pytest.mark.parametrize("game", ["golf", "tripeaks", "pyramid"])
def test_verdicts_agree_with_other_solvers(game):
    check_known_verdicts(game, 400)


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_no_move_wins_from_a_lost_position(game, rules):
    deals = winnable_deals(game, 15, **rules)
    assert sum(check_losses(position, seed, 60) for seed, position in enumerate(deals)) >= 20


@pytest.mark.parametrize(("game", "rules"), VARIANTS)
def test_verdicts_agree_with_a_search_of_every_move(game, rules):
    deals = winnable_deals(game, 24, **rules)
    assert check_against_every_move(deals, moves_left=12) == {"won", "lost"}


def test_king_and_ace_are_neighbours_in_tripeaks_but_not_in_golf():
    assert line_of(arranged("tripeaks", t1="AC", w="KD")) == "t1-w"
    assert solve(arranged("golf", t1="AC", w="KD")).verdict == "lost"
    assert line_of(arranged("golf", t1="QC", w="KD")) == "t1-w"


def test_a_playable_card_is_left_for_later_if_that_wins():
    position = arranged("golf", t1="5C", t2="4C 6C", w="4D", s="7D")
    assert line_of(position) == "s-w t2-w t1-w t2-w"


def test_a_buried_partner_needs_another_pass():
    piles = {"t1": "6C", "w": "7D 2D"}
    assert line_of(arranged("pyramid", redeals=1, **piles)) == "w-s s+t1"
    assert solve(arranged("pyramid", redeals=2, **piles)).verdict == "lost"


def test_stock_and_waste_pair_across_a_king_to_uncover_a_partner():
    position = arranged("pyramid", redeals=2, t1="6C", w="7D 2D", s="JD KD")
    assert line_of(position) == "s-f s+w t1+w"


def test_a_card_whose_only_partner_covers_it_is_lost_without_a_search():
    solution = solve(arranged("pyramid", t1="6C", t2="7C", s="2D"))
    assert (solution.verdict, solution.states) == ("lost", 0)


@pytest.mark.parametrize(("game", "seed"), [("golf", 4975), ("pyramid", 5069)])
def test_a_long_search_is_unknown_without_time(game, seed):
    assert solve(shuffled(game, seed), seconds=0).verdict == "unknown"


@pytest.mark.parametrize(
    ("game", "stock"),
    [("golf", {"passes": 2}), ("pyramid", {"draw": 3}), ("pyramid", {"passes": None})],
)
def test_stocks_that_the_searches_cannot_follow_do_not_fit(game, stock):
    assert not clearing.fits(shuffled_with(game, 0, stock=stock).variant)
