"""The compiled board that par and grading share agrees with the engine."""

from random import Random

import numpy as np
import pytest

from games.engine import all_variants, is_won, legal_moves, parse_move, play
from games.solver.board import moves, playing
from games.solver.board.encoding import (
    TURN,
    decode_move,
    encode_board,
    encode_line,
    encode_rules,
)
from games.solver.jit import entry
from tests.solver.odd_variants import ODD_VARIANTS, shuffle_of
from tests.support.positions import arranged

VARIANTS = {**all_variants(), **ODD_VARIANTS}


@entry
def play_and_list(board, rules, line, found):
    for move in line:
        playing.play(board, rules, move)
    count = moves.list_moves(board, rules, found)
    return count, playing.can_turn(board, rules), playing.cards_left(board, rules)


def after(board, position, line):
    """The board's moves once the line is played, and whether the game is won."""
    rules = encode_rules(position.variant)
    found = np.zeros(moves.most_moves(board, rules), np.int64)
    count, can_turn, left = play_and_list(board, rules, encode_line(position, line), found)
    return found[:count].tolist() + [TURN] * can_turn, left == 0


def cards_in_play(board, position):
    """Neither the order of discards nor, in a clearing game, a card's face decides a move."""
    fields = ["link", "pile", "height"] + ["hidden"] * (position.variant.family == "building")
    return board[board["pile"] < encode_rules(position.variant)["home"]][fields].tolist()


def is_listed(position, move):
    """Whether the board means to list a legal move."""
    source, target, cards, _ = move
    if position.variant.family == "clearing" or target in ("f", "s", "w", "t"):
        return True
    if source[0] == "f" or source[0] == target[0] == "c":
        return False
    if position.piles[target]:
        return True
    first_empty = next(n for n, pile in position.piles.items() if n[0] == target[0] and not pile)
    is_whole_column = source[0] == target[0] and cards == len(position.piles[source])
    return target == first_empty and not is_whole_column


@pytest.mark.parametrize("name", VARIANTS)
def test_random_games_have_the_engines_moves_and_positions(name):
    for seed in range(3):
        chance, position = Random(seed), shuffle_of(VARIANTS[name], seed)
        board = encode_board(position)
        legal = legal_moves(position)
        for _ in range(100):
            if not legal:
                break
            move = chance.choice([move for move in legal if move.target == "f"] * 3 + legal)
            codes, won = after(board, position, [move])
            position = play(position, move)
            legal = legal_moves(position)
            assert won == is_won(position)
            if not won:
                listed = sorted(decode_move(position, code) for code in codes)
                assert listed == sorted(move for move in legal if is_listed(position, move))
            assert cards_in_play(board, position) == cards_in_play(encode_board(position), position)


@pytest.mark.parametrize(
    ("piles", "move", "collected"),
    [
        ({"t1": "<5H> KS QS JS TS 9S 8S 7S 6S 5S 4S 3S", "t2": "2S AS"}, "t2-t1x2", 13),
        ({"t1": "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "t2": "AH"}, "t2-t1", 0),
        ({"t1": "<KS> QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "t2": "AS"}, "t2-t1", 0),
        (
            {"t1": "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "s": "AS"}
            | {f"t{column}": "9H" for column in range(2, 11)},
            "s-t",
            13,
        ),
    ],
)
def test_only_a_face_up_sequence_in_suit_is_collected(piles, move, collected):
    position = arranged("spider2", **piles)
    board = encode_board(position)
    after(board, position, [parse_move(move)])
    position = play(position, move)
    assert len(position.piles["f"]) == collected
    assert board.tolist() == encode_board(position).tolist()
