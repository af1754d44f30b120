"""Checks the general search against an unpruned search, the kernels and other solvers."""

from collections import Counter
from random import Random

import pytest

from games.engine import is_won
from games.solver import general, solve
from games.solver.solving import check_proof
from tests.solver.exhaustive import is_winnable
from tests.solver.odd_variants import ODD_VARIANTS, shuffle_of
from tests.solver.random_games import random_position, random_variant
from tests.support.positions import arranged, dealt, playout, shuffled
from tests.support.shared_data import shared_lines


def verdict_of(position):
    solution = general.search(position, seconds=60)
    if solution.verdict == "won":
        check_proof(position, solution)
    return solution.verdict


def test_on_random_rule_files_an_unpruned_search_confirms_each_loss(tmp_path):
    verdicts = Counter()
    for seed in range(150):
        chance = Random(seed)
        position = random_position(chance, random_variant(chance, tmp_path))
        if not is_won(position):
            verdict = verdict_of(position)
            winnable = verdict == "won" or is_winnable(position, limit=200)
            assert (verdict, winnable) != ("lost", True), seed
            verdicts[verdict, winnable] += 1
    assert min(verdicts["won", True], verdicts["lost", False]) >= 50


@pytest.mark.parametrize("game", ["klondike", "klondike3", "yukon", "russian", "tripeaks"])
def test_in_the_middle_of_a_game_it_agrees_with_the_kernel(game):
    for seed in range(1, 5):
        *_, (_, position) = playout(shuffled(game, seed), seed, 150)
        assert is_won(position) or verdict_of(position) == solve(position).verdict, seed


def test_eight_off_verdicts_agree_with_another_solver():
    known = shared_lines("new-games/eightoff-verdicts.jsonl")
    for line in known[:20] + [line for line in known if line["verdict"] == "lost"]:
        assert solve(dealt("eightoff", line["deck"])).verdict == line["verdict"]


def test_a_king_that_the_last_pair_uncovers_stays_where_it_is():
    solution = general.search(arranged("pyramid", t1="6S", w="KH 7H"), seconds=60)
    assert list(map(str, solution.moves)) == ["t1+w"]


def test_the_same_position_gets_the_same_line():
    position = shuffle_of(ODD_VARIANTS["two packs"], 0)
    first, second = solve(position), solve(position)
    assert first.verdict == "won"
    assert (first.moves, first.states) == (second.moves, second.states)


def test_without_time_the_verdict_is_unknown():
    assert solve(shuffled("fortythieves", 0), seconds=0).verdict == "unknown"
