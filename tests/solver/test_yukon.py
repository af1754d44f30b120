from collections import Counter

import pytest

from games.engine import play
from games.solver import solve
from games.solver.kernels import yukon
from games.solver.kernels.alternating.depth_first import descend
from games.solver.kernels.alternating.layout import read_position
from games.solver.kernels.hash_table import new_table
from tests.solver.consistency import check_losses, shuffled_with
from tests.solver.endgames import check_endgames, endgame
from tests.solver.exhaustive import is_winnable
from tests.support.positions import dealt, shuffled
from tests.support.shared_data import shared_lines


def test_verdicts_agree_with_other_solvers():
    for known in shared_lines("verdicts/yukon.jsonl"):
        if known["verdict"] != "unknown":
            assert solve(dealt("yukon", known["deck"]), seconds=60).verdict == known["verdict"]


def test_most_deals_are_won_and_the_rest_proved_lost():
    verdicts = Counter(solve(shuffled("yukon", seed), seconds=60).verdict for seed in range(18))
    assert verdicts == {"won": 15, "lost": 3}


def test_no_line_wins_a_lost_endgame():
    check_endgames(endgame("yukon", seed, cards=18, columns=3) for seed in range(100))


@pytest.mark.parametrize("seed", [49, 75, 169])
def test_a_group_may_not_land_on_itself(seed):
    position = endgame("yukon", seed, cards=16, columns=3)
    moves_in_the_easier_game = descend(*read_position(position), new_table(), new_table(), 2000, 0)
    assert moves_in_the_easier_game > 0
    assert solve(position).verdict == "lost"
    assert is_winnable(position) is False


def test_no_move_wins_from_a_lost_position():
    endgames = (endgame("yukon", seed, cards=36, columns=5) for seed in range(40))
    assert sum(check_losses(start, seed, 15) for seed, start in enumerate(endgames)) > 20


def test_every_position_on_a_winning_line_is_won():
    position = shuffled("yukon", 1)
    for move in solve(position).moves:
        position = play(position, move)
        assert solve(position).verdict == "won"


def test_a_deal_with_every_card_face_up_is_won():
    assert solve(shuffled_with("yukon", 1, face_up=None)).verdict == "won"


def test_a_lost_deal_is_unknown_without_the_time_to_exhaust_it():
    assert solve(shuffled("yukon", 0), seconds=0).verdict == "unknown"


@pytest.mark.parametrize(
    "rules", [{"take_back": True}, {"build": "any"}, {"empty_column": "any"}, {"cells": 2}]
)
def test_rules_that_break_the_pruning_are_declined(rules):
    assert not yukon.fits(shuffled_with("yukon", 0, **rules).variant)
