import pytest

from games.engine import play_line
from games.solver import solve
from games.solver.kernels import spider
from tests.solver.consistency import shuffled_with
from tests.solver.endgames import check_endgames
from tests.support.positions import arranged, playout, shuffled

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.mark.parametrize(("game", "longest"), [("spider", 150), ("spider2", 200), ("spider4", 260)])
def test_deals_are_won_in_a_line_short_enough_to_watch(game, longest):
    for seed in range(10):
        solution = solve(shuffled(game, seed), seconds=60)
        assert solution.verdict == "won"
        assert len(solution.moves) <= longest


def test_positions_along_a_winning_line_are_won():
    position = shuffled("spider2", 1)
    line = solve(position).moves
    for played in range(0, len(line), 9):
        assert solve(play_line(position, line[:played]), seconds=60).verdict == "won"


def test_a_game_is_won_after_some_random_moves():
    *_, (_, position) = playout(shuffled("spider", 2), seed=2, length=12)
    assert solve(position, seconds=60).verdict == "won"


@pytest.mark.parametrize("columns", [(3, 2, 2), (2, 2, 1, 1)])
def test_no_line_wins_a_lost_deal_of_a_small_pack(columns):
    check_endgames(shuffled_with("spider", seed, copies=1, columns=columns) for seed in range(60))


def test_a_last_deal_that_leaves_no_move_is_lost():
    columns = {f"t{number}": "<9S> AS" for number in range(1, 11)}
    assert solve(arranged("spider", s="KS " * 10, **columns)).verdict == "lost"


def test_a_sequence_is_split_to_fill_the_columns_for_a_deal():
    position = arranged("spider", t1=KING_TO_TWO, s="AS", f=f"{KING_TO_TWO} AS " * 7)
    assert solve(position).verdict == "won"


def test_without_time_the_verdict_is_unknown():
    assert solve(shuffled("spider4", 0), seconds=0).verdict == "unknown"


@pytest.mark.parametrize(
    "rules", [{"cells": 1}, {"wrap": True}, {"lift": "group"}, {"copies": 9}, {"build": "suit"}]
)
def test_other_rules_are_declined(rules):
    assert not spider.fits(shuffled_with("spider", 0, **rules).variant)
