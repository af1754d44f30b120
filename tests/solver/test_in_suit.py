from dataclasses import replace

import pytest

from games.engine import get_variant, play
from games.solver import solve
from games.solver.kernels import in_suit
from tests.solver.consistency import (
    check_against_every_move,
    check_known_verdicts,
    check_losses,
    shuffled_with,
    winnable_deals,
)
from tests.support.positions import shuffled


@pytest.mark.parametrize("game", ["australian", "russian"])
def test_verdicts_agree_with_other_solvers(game):
    check_known_verdicts(game)


@pytest.mark.parametrize(
    ("game", "fewest", "most"), [("australian", 120, 175), ("russian", 20, 55)]
)
def test_every_deal_is_decided_and_the_known_share_is_won(game, fewest, most):
    verdicts = [solve(shuffled(game, seed)).verdict for seed in range(500)]
    assert "unknown" not in verdicts
    assert fewest <= verdicts.count("won") <= most


@pytest.mark.parametrize("game", ["australian", "russian"])
def test_every_position_along_a_winning_line_is_won(game):
    for position in winnable_deals(game, 3):
        for move in solve(position).moves:
            position = play(position, move)
            assert solve(position).verdict == "won"


@pytest.mark.parametrize(
    ("game", "rules"),
    [("australian", {}), ("russian", {}), ("australian", {"stock": {"draw": 2}, "face_up": 3})],
)
def test_no_move_wins_from_a_lost_position(game, rules):
    deals = winnable_deals(game, 25, **rules)
    assert sum(check_losses(position, seed, 40) for seed, position in enumerate(deals)) >= 10


def test_verdicts_agree_with_a_search_of_every_move():
    deals = [*winnable_deals("australian", 10), *(shuffled("russian", seed) for seed in range(20))]
    assert check_against_every_move(deals, moves_left=40) == {"won", "lost"}


def test_a_long_search_is_unknown_without_time():
    position = shuffled("australian", 14018)
    assert solve(position).verdict == "won"
    assert solve(position, seconds=0).verdict == "unknown"


@pytest.mark.parametrize("rules", [{"wrap": True}, {"cells": 1}, {"empty_column": "any"}])
def test_rules_that_break_the_pruning_do_not_fit(rules):
    assert not in_suit.fits(replace(get_variant("russian"), **rules))


def test_a_second_pass_through_the_stock_does_not_fit():
    assert not in_suit.fits(shuffled_with("australian", 0, stock={"passes": 2}).variant)
