from collections import Counter

import pytest

from games.engine import get_variant, play
from games.solver import solve
from games.solver.kernels import klondike
from tests.solver.consistency import check_losses, shuffled_with
from tests.solver.endgames import check_endgames, endgame
from tests.support.positions import dealt, shuffled
from tests.support.shared_data import shared_lines

DRAWS = ["klondike", "klondike3"]


@pytest.mark.parametrize("game", DRAWS)
def test_verdicts_agree_with_other_solvers(game):
    for known in shared_lines(f"verdicts/{game}.jsonl")[:60]:
        if known["verdict"] != "unknown":
            assert solve(dealt(game, known["deck"]), seconds=60).verdict == known["verdict"]


@pytest.mark.parametrize("game", DRAWS)
def test_most_deals_are_won_and_the_rest_proved_lost(game):
    verdicts = Counter(solve(shuffled(game, seed), seconds=60).verdict for seed in range(19, 50))
    assert verdicts.keys() == {"won", "lost"}
    assert verdicts["won"] >= 28


@pytest.mark.parametrize("take_back", [True, False])
@pytest.mark.parametrize("draw", [1, 2, 3, 4])
def test_no_line_wins_a_lost_endgame(draw, take_back):
    check_endgames(
        endgame("klondike", seed, cards=13, columns=2, talon=6, draw=draw, take_back=take_back)
        for seed in range(20)
    )


@pytest.mark.parametrize("game", DRAWS)
@pytest.mark.parametrize("seed", [13, 35, 37, 43])
def test_a_win_that_needs_a_card_back_from_a_foundation_is_found(game, seed):
    layout = {"cards": 20, "columns": 4, "talon": 6}
    assert solve(endgame(game, seed, **layout, take_back=False)).verdict == "lost"
    solution = solve(endgame(game, seed, **layout))
    assert solution.verdict == "won"
    assert any(move.source[0] == "f" for move in solution.moves)


@pytest.mark.parametrize("game", DRAWS)
def test_no_move_wins_from_a_lost_position(game):
    endgames = (endgame(game, seed, cards=30, columns=5, talon=12) for seed in range(40))
    assert sum(check_losses(start, seed, 15) for seed, start in enumerate(endgames)) > 20


@pytest.mark.parametrize("game", DRAWS)
def test_every_position_on_a_winning_line_is_won(game):
    position = shuffled(game, 1)
    for move in solve(position).moves:
        position = play(position, move)
        assert solve(position).verdict == "won"


def test_a_loss_that_takes_many_attempts_is_unknown_without_the_time():
    position = shuffled("klondike", 50)
    assert solve(position, seconds=60).verdict == "lost"
    assert solve(position, seconds=0).verdict == "unknown"


@pytest.mark.parametrize(
    "rules",
    [
        {"stock": {"passes": 3}},
        {"stock": {"to": "columns"}},
        {"face_up": 2},
        {"empty_column": "any"},
        {"cells": 1},
        {"wrap": True},
        {"lift": "group"},
    ],
)
def test_rules_that_break_the_pruning_are_declined(rules):
    assert klondike.fits(get_variant("klondike"))
    assert not klondike.fits(shuffled_with("klondike", 0, **rules).variant)
