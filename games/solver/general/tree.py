"""Stores the positions of a search compactly: each as the step from its parent.

Every few steps a whole board is saved as well, so that a position is quick to lay out again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.board.encoding import Board, Rules
from games.solver.board.playing import link
from games.solver.jit import helper

Nodes = NDArray[Any]
Saved = NDArray[np.int16]

NODE = np.dtype(
    [
        ("step", np.int64),
        ("parent", np.int32),
        ("next", np.int32),  # while it waits, the next node of its queue; then its saved board
        ("stage", np.int16),
        ("unsaved", np.int16),  # steps since the last node whose board is saved
    ]
)
SAVE_EVERY = 4
_HIDDEN_SHIFT = 14


@helper
def save(board: Board, rules: Rules, saved: Saved) -> None:
    """`saved` has a place for each node of the board, and one more."""
    for node in range(len(board)):
        saved[node] = board[node].link | board[node].hidden << _HIDDEN_SHIFT
    saved[len(board)] = board[rules.stock].redeals


@helper
def restore(board: Board, rules: Rules, saved: Saved) -> None:
    for node in range(len(board)):
        board[node].link = saved[node] & (1 << _HIDDEN_SHIFT) - 1
        board[node].hidden = saved[node] >> _HIDDEN_SHIFT
    board[rules.stock].redeals = saved[len(board)]
    for pile in range(rules.first_card):
        height, card = 0, link(board, pile)
        while card != pile:
            height, card = height + 1, link(board, card)
        card = link(board, pile)
        while card != pile:
            board[card].pile, board[card].height = pile, height
            height, card = height - 1, link(board, card)
