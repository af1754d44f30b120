import pytest

from games.solver import solve
from games.solver.kernels.alternating.depth_first import descend
from games.solver.kernels.alternating.layout import read_position
from games.solver.kernels.hash_table import new_table
from tests.solver.endgames import endgame
from tests.solver.exhaustive import is_winnable
from tests.solver.odd_variants import changed, shuffle_of
from tests.support.positions import dealt

LOST_WHATEVER_THE_DRAW = (
    "KS AC 5H 3D 9D JD 7H 2S KD 8C JC 5S 5C 5D 2C 6D QH 9C 9H 4S JS 8H AH 4D JH TD "
    "KC TS QC TC 2D 2H 7C 3H 4C 3S 7D AD TH 6H 6C 7S 6S 8S 9S QD 4H KH 3C QS 8D AS"
)


@pytest.mark.parametrize("seed", [49, 75, 169])
def test_a_yukon_group_may_not_land_on_itself(seed):
    position = endgame("yukon", seed, cards=16, columns=3)
    # The easier game, which allows that, is won.
    assert descend(*read_position(position), new_table(), new_table(), 2000, 0) > 0, (
        "the easier game is won"
    )
    assert solve(position).verdict == "lost"
    assert is_winnable(position) is False


def test_a_yukon_deal_with_every_card_face_up_is_won():
    assert solve(shuffle_of(changed("yukon", face_up=None), 1)).verdict == "won"


@pytest.mark.parametrize("game", ["klondike", "klondike3"])
@pytest.mark.parametrize("seed", [13, 35, 37, 43])
def test_a_win_that_needs_a_card_back_from_a_foundation_is_found(game, seed):
    layout = {"cards": 20, "columns": 4, "talon": 6}
    assert solve(endgame(game, seed, **layout, take_back=False)).verdict == "lost"
    solution = solve(endgame(game, seed, **layout))
    assert solution.verdict == "won"
    assert any(move.source[0] == "f" for move in solution.moves)


def test_a_draw_three_deal_is_proved_lost_without_trying_every_order_of_its_stock():
    assert solve(dealt("klondike", LOST_WHATEVER_THE_DRAW), 60).verdict == "lost"
    solution = solve(dealt("klondike3", LOST_WHATEVER_THE_DRAW), 60)
    assert solution.verdict == "lost"
    assert solution.states < 100_000
