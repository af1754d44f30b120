"""Shortens a winning line, so that it can be watched and its length can be a deal's par."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move, Position, is_won
from games.solver.board.encoding import decode_line, encode_board, encode_line, encode_rules
from games.solver.par.beam import find_win
from games.solver.par.trimming import trim
from games.solver.solving import FalseProofError

__all__ = ["shorten", "tidy"]

# Tried in order until one finds an ending: the share of the line to keep, and the toll.
_ATTEMPTS = ((0.0, 0), (0.0, 6), (0.0, 20), (0.15, 0), (0.3, 0), (0.5, 0), (0.7, 0))


def shorten(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """A winning line no longer than `moves`, which must win. The engine has replayed it."""
    board, rules = encode_board(position), encode_rules(position.variant)
    line = trim(board, rules, encode_line(position, moves))
    for share, toll in _ATTEMPTS:
        kept, rest = np.split(line, [int(share * len(line))])
        _, branch_point = decode_line(position, kept)
        ending = find_win(encode_board(branch_point), rules, rest, toll)
        if ending is not None:
            line = trim(board, rules, np.concatenate((kept, ending)))
            break
    return _replayed(position, line)


def tidy(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """The quick part of `shorten`: it drops the line's detours, and looks for no other ending."""
    board, rules = encode_board(position), encode_rules(position.variant)
    return _replayed(position, trim(board, rules, encode_line(position, moves)))


def _replayed(position: Position, line: NDArray[Any]) -> tuple[Move, ...]:
    shortened, end = decode_line(position, line)
    if not is_won(end):
        raise FalseProofError(f"the {position.variant.slug} line does not win")
    return shortened
