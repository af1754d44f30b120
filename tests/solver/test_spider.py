from math import inf

import pytest

from games.engine import play_line
from games.solver import solve
from games.solver.kernels.spider.beam import Beam
from games.solver.kernels.spider.reading import read_position
from tests.solver.exhaustive import is_winnable
from tests.solver.odd_variants import changed, shuffle_of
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


def is_lost_by_easier_rules(position):
    """A beam with room for one more board ends as lost only if every move is a dead end."""
    return Beam(*read_position(position, 0), 2, inf, 20_000).run(every_move=True) == "lost"


@pytest.mark.parametrize("face_up", [1, 3])
def test_no_line_of_legal_moves_wins_a_dead_end(face_up):
    variant = changed(
        "spider2", copies=1, columns=(4, 4, 4, 4, 4, 3, 3), face_up=face_up, stock=None
    )
    dead_ends = [
        position
        for seed in range(40)
        if is_lost_by_easier_rules(position := shuffle_of(variant, seed))
    ]
    truth = [is_winnable(position, 500) for position in dead_ends]
    assert True not in truth
    assert truth.count(False) >= 5


@pytest.mark.parametrize("game", ["spider", "spider2", "spider4"])
def test_no_position_of_a_win_is_a_dead_end(game):
    position = shuffled(game, 3)
    for move in solve(position, seconds=60).moves:
        assert not is_lost_by_easier_rules(position)
        position = play_line(position, [move])


def test_a_loss_is_proved_without_trying_every_arrangement_of_the_sequences():
    spare = {
        f"t{number}": f"<QS> {card}" for number, card in enumerate(["9S", "6S", "4S"], start=1)
    }
    runs = [
        "9H 8S 7H 6D 5S 4H 3D",
        "9D 8C 7D 6C 5H 4C 3S",
        "9C 8D 7S 6H 5C 4D 3H",
        "9S 8H 7C 6S 5D 4S 3C",
    ]
    built = {f"t{number}": f"<QH> {run}" for number, run in enumerate(runs, start=4)}
    blocked = {f"t{number}": "<QD> KS" for number in (8, 9, 10)}
    solution = solve(arranged("spider4", **spare, **built, **blocked), seconds=60)
    assert solution.verdict == "lost"
    assert solution.states < 2000
