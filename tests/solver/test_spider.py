import pytest

from games.solver import solve
from tests.support.positions import arranged, playout, shuffled

KING_TO_TWO = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.mark.parametrize(("game", "longest"), [("spider", 150), ("spider2", 200), ("spider4", 260)])
def test_deals_are_won_in_a_line_short_enough_to_watch(game, longest):
    for seed in range(10):
        solution = solve(shuffled(game, seed), seconds=60)
        assert solution.verdict == "won"
        assert len(solution.moves) <= longest


def test_a_game_is_won_after_some_random_moves():
    *_, (_, position) = playout(shuffled("spider", 2), seed=2, length=12)
    assert solve(position, seconds=60).verdict == "won"


def test_a_last_deal_that_leaves_no_move_is_lost():
    columns = {f"t{number}": "<9S> AS" for number in range(1, 11)}
    assert solve(arranged("spider", s="KS " * 10, **columns)).verdict == "lost"


def test_a_sequence_is_split_to_fill_the_columns_for_a_deal():
    position = arranged("spider", t1=KING_TO_TWO, s="AS", f=f"{KING_TO_TWO} AS " * 7)
    assert solve(position).verdict == "won"
