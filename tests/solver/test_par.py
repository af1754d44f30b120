from functools import cache
from statistics import fmean

import numpy as np
import pytest

from games.engine import MoveError, is_won, legal_moves, parse_move, play, play_line, variants
from games.solver import solve
from games.solver.board.encoding import TURN, decode_line, encode_board, encode_line, encode_rules
from games.solver.par import shorten
from games.solver.par.beam import find_win
from games.solver.par.trimming import trim
from games.solver.solving import FalseProofError
from tests.solver.odd_variants import ODD_VARIANTS, shuffle_of
from tests.support.positions import shuffled

# Where the deal of seed 0 is lost.
SEEDS = {"australian": 1, "yukon": 1, "russian": 13, "scorpion": 10, "fortythieves": 3}


@cache
def proof(game):
    position = shuffled(game, SEEDS.get(game, 0))
    solution = solve(position, 60)
    assert solution.verdict == "won"
    return position, solution.moves


def with_detours(position, moves):
    """The line with a move there and back before every move that allows one."""
    padded = []
    for move in moves:
        for there in legal_moves(position):
            back = there._replace(source=there.target, target=there.source)
            away = play(position, there)
            if back in legal_moves(away) and play(away, back) == position:
                padded += [there, back]
                break
        padded.append(move)
        position = play(position, move)
    return padded


@pytest.mark.parametrize("game", variants())
def test_the_rest_of_a_proof_still_wins_and_is_no_longer(game):
    start, moves = proof(game)
    for played in (0, len(moves) // 2, len(moves) - 1, len(moves)):
        position = play_line(start, moves[:played])
        line = shorten(position, moves[played:])
        assert is_won(play_line(position, line))
        assert len(line) <= len(moves) - played


@pytest.mark.parametrize("game", ["penguin", "klondike", "pyramid"])
def test_the_same_proof_gives_the_same_line(game):
    assert shorten(*proof(game)) == shorten(*proof(game))


@pytest.mark.parametrize(("game", "most"), [("penguin", 80), ("freecell", 90)])
def test_mean_par(game, most):
    deals = [shuffled(game, seed) for seed in range(20)]
    assert fmean(len(shorten(deal, solve(deal).moves)) for deal in deals) <= most


@pytest.mark.parametrize("game", ["freecell", "klondike", "spider"])
def test_trimming_alone_removes_detours(game):
    position, moves = proof(game)
    padded = with_detours(position, moves)
    assert len(padded) > len(moves) + 20
    line = trim(
        encode_board(position), encode_rules(position.variant), encode_line(position, padded)
    )
    assert is_won(decode_line(position, line)[1])
    assert len(line) <= len(moves)


def test_idle_passes_through_the_stock_are_dropped():
    position, moves = proof("klondike")
    idle_pass = [parse_move("s-w")] * 24 + [parse_move("w-s")]
    assert len(shorten(position, [*idle_pass * 10, *moves])) <= len(moves)


@pytest.mark.parametrize("name", ODD_VARIANTS)
def test_a_variant_from_a_new_rule_file_is_shortened(name):
    variant = ODD_VARIANTS[name]
    for seed in range(50):
        position = shuffle_of(variant, seed)
        found = find_win(encode_board(position), encode_rules(variant), np.full(1000, TURN), 0)
        if found is not None:
            break
    moves, _ = decode_line(position, found)
    line = shorten(position, [*with_detours(position, moves[:10]), *moves[10:]])
    assert is_won(play_line(position, line))
    assert len(line) <= len(moves)


def test_a_line_that_does_not_win_is_refused():
    position, moves = proof("penguin")
    with pytest.raises(FalseProofError):
        shorten(position, moves[:10])
    with pytest.raises(MoveError):
        shorten(position, [parse_move("c1-f"), *moves])
