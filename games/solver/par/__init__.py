"""Shortens a winning line, so that it can be watched and its length can be a deal's par."""

from collections.abc import Sequence

import numpy as np

from games.engine import Move, Position, is_won, play
from games.solver.board.encoding import (
    Board,
    Line,
    Rules,
    decode_move,
    encode_board,
    encode_line,
    encode_rules,
)
from games.solver.par.beam import shorter_ending
from games.solver.par.trimming import trim
from games.solver.solving import FalseProofError

__all__ = ["shorten"]

# A new ending is sought after each of these shares of the line, until one is found.
_BRANCH_POINTS = (0.0, 0.15, 0.3, 0.5, 0.7)


def shorten(position: Position, moves: Sequence[Move]) -> tuple[Move, ...]:
    """A winning line no longer than `moves`, which must win. The engine has replayed it."""
    board, rules = encode_board(position), encode_rules(position.variant)
    line = _shorten(board, rules, encode_line(position, moves))
    shortened = []
    for code in line.tolist():
        shortened.append(decode_move(position, code))
        position = play(position, shortened[-1])
    if not is_won(position):
        raise FalseProofError(f"the {position.variant.slug} line does not win")
    return tuple(shortened)


def _shorten(board: Board, rules: Rules, line: Line) -> Line:
    line = trim(board, rules, line)
    for share in _BRANCH_POINTS:
        kept = int(share * len(line))
        ending = shorter_ending(board, rules, line, kept)
        if ending is not None:
            return trim(board, rules, np.concatenate((line[:kept], ending)))
    return line
