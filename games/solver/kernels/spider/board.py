"""A Spider position as a Numba record, and the moves that change it.

A card is its place in the deck, and a column is a chain from its top card down to `FLOOR`. A face
is 16 × suit + rank, so a card follows another in suit when its face is one less.
"""

from typing import Any

import numpy as np

from games.engine.cards import KING
from games.solver.jit import helper
from games.solver.kernels.hash_table import mix
from games.solver.kernels.running import Record

MOST_CARDS = FLOOR = 104
MOST_COLUMNS = 12
FACES = 64
NO_FACE = 15
RANK = 15
FACE_DOWN_COST = 8

GAME = np.dtype(
    [
        ("columns", "i8"),
        ("link_cost", "i2", (FACES, FACES)),  # by the lower face, then the upper
        ("deal_cost", "i2", (FACES, FACES)),  # by a top face, then the one to be dealt on it
        ("face", "i1", MOST_CARDS + 1),
        ("stock", "i8", MOST_CARDS),
    ],
    align=True,
)

BOARD = np.dtype(
    [
        ("key", "i8"),
        ("column_key", "i8", MOST_COLUMNS),
        ("step", "i4"),  # the trail's entry for the move that led here
        ("cost", "i4"),
        ("top", "i1", MOST_COLUMNS),
        ("size", "i1", MOST_COLUMNS),
        ("face_down", "i1", MOST_COLUMNS),
        ("sequence", "i1", MOST_COLUMNS),  # how many top cards move together
        ("below", "i1", MOST_CARDS),
        ("on_table", "i1"),
        ("in_stock", "i1"),
    ],
    align=True,
)

# A move is count << 8 | source << 4 | target.
DEAL = 0
# Numba would compile a function once more for each plain integer constant that it is given.
_OFF_THE_TABLE: Any = np.int64(-1)
_IN: Any = np.int64(1)
_OUT: Any = np.int64(-1)


@helper
def pack_move(source: int, target: int, count: int) -> int:
    return count << 8 | source << 4 | target


@helper
def next_dealt(game: Record, board: Record, column: int) -> int:
    """The face that the next deal puts on a column."""
    if column >= board.in_stock:
        return NO_FACE
    return int(game.face[game.stock[board.in_stock - 1 - column]])


@helper
def put(game: Record, board: Record, column: int, card: int) -> None:
    top, face = board.top[column], game.face[card]
    board.cost += game.link_cost[game.face[top], face]
    board.column_key[column] += mix(board.size[column] * FACES + face)
    board.below[card], board.top[column] = top, card
    board.size[column] += 1
    board.on_table += 1


@helper
def _shift(game: Record, board: Record, source: int, target: int, count: int) -> None:
    """Move a sequence. The links inside it cost nothing, so only its ends change the cost."""
    top = card = head = board.top[source]
    for lifted in range(1, count + 1):
        head, face = card, game.face[card]
        board.column_key[source] -= mix((board.size[source] - lifted) * FACES + face)
        if target != _OFF_THE_TABLE:
            board.column_key[target] += mix((board.size[target] + count - lifted) * FACES + face)
        card = board.below[card]
    board.cost -= game.link_cost[game.face[card], game.face[head]]
    board.top[source] = card
    board.size[source] -= count
    if target != _OFF_THE_TABLE:
        board.cost += game.link_cost[game.face[board.top[target]], game.face[head]]
        board.below[head], board.top[target] = board.top[target], top
        board.size[target] += count


@helper
def _count_column(game: Record, board: Record, column: int, sign: int) -> None:
    """Add or subtract a column's part of the key, and its top card's part of the cost.

    The order of the columns matters only while there are cards to deal.
    """
    place = column + 1 if board.in_stock else 0
    board.key += sign * mix(board.column_key[column] + (place << 8) + board.face_down[column])
    top_face = game.face[board.top[column]]
    board.cost += sign * game.deal_cost[top_face, next_dealt(game, board, column)]


@helper
def _settle(game: Record, board: Record, column: int) -> None:
    """Turn up the top card, collect finished sequences, and add the column to the key again."""
    while True:
        if board.size[column] == board.face_down[column] > 0:
            board.face_down[column] -= 1
            board.cost -= FACE_DOWN_COST
        face_up = board.size[column] - board.face_down[column]
        card, length = board.top[column], min(face_up, 1)
        while length < face_up and game.face[board.below[card]] == game.face[card] + 1:
            card = board.below[card]
            length += 1
        if length < KING:
            break
        _shift(game, board, column, _OFF_THE_TABLE, length)
        board.on_table -= KING
    board.sequence[column] = length
    _count_column(game, board, column, _IN)


@helper
def settle_all(game: Record, board: Record) -> None:
    board.key = mix(-1 - board.in_stock)
    for column in range(game.columns):
        _settle(game, board, column)


@helper
def play(game: Record, board: Record, move: int) -> None:
    if move == DEAL:
        for column in range(game.columns):
            _count_column(game, board, column, _OUT)
        for column in range(min(game.columns, board.in_stock)):
            board.in_stock -= 1
            put(game, board, column, game.stock[board.in_stock])
        settle_all(game, board)
        return
    source, target = move >> 4 & 15, move & 15
    _count_column(game, board, source, _OUT)
    _count_column(game, board, target, _OUT)
    _shift(game, board, source, target, move >> 8)
    _settle(game, board, source)
    _settle(game, board, target)


@helper
def column_to_fill(game: Record, board: Record) -> int:
    """An empty column that must be filled before a row can be dealt, or -1."""
    if board.on_table >= game.columns:
        for column in range(game.columns):
            if board.size[column] == 0:
                return column
    return -1
