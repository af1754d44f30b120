from dataclasses import replace

import pytest

from games.engine import get_variant, play
from games.solver import solve
from games.solver.kernels import penguin
from tests.solver.consistency import (
    check_against_every_move,
    check_known_verdicts,
    check_losses,
    shuffled_with,
)
from tests.support.positions import dealt, shuffled

NEEDS_THE_BEAK = (
    "AC TD JS QS 6H 7D 7C 2H 3D KS TC 3H 7S JD 7H 3C QD 8S 5C 2S TH 6S 9C AS 9S 4D "
    "3S KC 6D QC 8C 9H 8D JC 2D 4S 4H 4C 5H QH KH AD 8H KD 6C 2C JH AH 5D TS 9D 5S"
)
LOST = (
    "6C TC 2D 4D 8S 3D AC KH 7H 5S 9D 3S JS 7S AS 4C QC 3H JH JD 6D 5D 2H 3C QD QS "
    "8H TH 7D 4H AD AH 9C 7C KC 5H 2C 8D 2S KS TS 8C 6H 9H 5C 4S TD JC 9S KD 6S QH"
)
BAKER = {"foundations": "ace", "wrap": False, "cells": 4, "columns": (7, 7, 7, 7, 6, 6, 6, 6)}


def is_beak_ridden(position):
    """The beak is the deck's first card; its king is the only card that can be moved onto it."""
    return any(0 in position.piles[name][:-1] for name in position.variant.tableau)


@pytest.mark.parametrize(("name", "count"), [("penguin", 1000), ("penguin-hard", 133)])
def test_verdicts_agree_with_other_solvers(name, count):
    check_known_verdicts(name, count)


def test_a_deal_won_only_by_a_move_onto_the_beak_stays_won_along_its_line():
    position, ridden = dealt("penguin", NEEDS_THE_BEAK), [True]
    for move in solve(position).moves:
        position = play(position, move)
        assert solve(position).verdict == "won"
        ridden.append(is_beak_ridden(position))
    assert True in ridden[ridden.index(False) :]


def test_a_lost_deal_is_unknown_without_the_time_to_exhaust_it():
    position = dealt("penguin", LOST)
    assert solve(position).verdict == "lost"
    assert solve(position, seconds=0).verdict == "unknown"


def test_nearly_every_deal_is_won():
    verdicts = [solve(shuffled("penguin", seed)).verdict for seed in range(300)]
    assert verdicts.count("won") >= 297
    assert "unknown" not in verdicts


@pytest.mark.parametrize("rules", [{"cells": 3}, {"cells": 5}, BAKER])
def test_no_move_wins_from_a_lost_position(rules):
    deals = (shuffled_with("penguin", seed, **rules) for seed in range(30))
    assert sum(check_losses(position, seed) for seed, position in enumerate(deals)) >= 20


def test_verdicts_agree_with_a_search_of_every_move():
    deals = (shuffled_with("penguin", seed, cells=2 + seed % 4) for seed in range(30))
    assert check_against_every_move(deals, moves_left=25) == {"won", "lost"}


@pytest.mark.parametrize(
    "rules", [{"wrap": False}, {"empty_column": "any"}, {"lift": "group"}, {"take_back": True}]
)
def test_rules_that_break_the_pruning_do_not_fit(rules):
    assert not penguin.fits(replace(get_variant("penguin"), **rules))
