"""An easier Spider, for boards with no row left to deal. Every real line is a line of it too.

Most real moves only carry a sequence from one parent to another. The easier game forgets which
parent a moved card lies on, and keeps such cards in a *pool*. A column is then only its *fixed*
cards, which have not moved. A card can be lifted if it could be in any arrangement of the pool.
"""

from functools import cache
from typing import Any

import numpy as np

from games.engine.cards import ACE, KING
from games.solver.jit import helper
from games.solver.kernels.hash_table import mix
from games.solver.kernels.running import Record, Records
from games.solver.kernels.spider.board import FACES, FLOOR, MOST_COLUMNS, NO_FACE, RANK

# A card that has moved to an empty column is numbered `FOOT` + its face.
FOOT = FLOOR + 1
# Numba would compile a function once more for each plain integer constant that it is given.
_IN: Any = np.int64(1)
_OUT: Any = np.int64(-1)

FIXED_CARD = np.dtype(
    [
        ("key", "i8"),  # of a column that ends with this card
        ("face", "i8"),
        ("below", "i8"),
        ("is_on_parent", "u1"),
        ("is_joined", "u1"),  # it moves with the card below
    ],
    align=True,
)
STATE = np.dtype(
    [
        ("key", "i8"),
        ("earlier", "i4"),
        ("top", "u1", MOST_COLUMNS),  # the last fixed card
        ("bare", "i1", RANK + 1),  # how many cards of each rank have none on them
        ("pool", "u1", FACES),
    ],
    align=True,
)


def fixed_cards() -> Records:
    """The table that `read_board` fills in. It starts with the floor and the feet."""
    return _floor_and_feet().copy()


@cache
def _floor_and_feet() -> Records:
    cards = np.zeros(FOOT + FACES, FIXED_CARD)
    cards["face"][FLOOR:], cards["below"] = (NO_FACE, *range(FACES)), FLOOR
    return cards


@helper
def read_board(game: Record, board: Record, cards: Records, state: Record) -> None:
    state.key = 0
    for face in range(FACES):
        state.pool[face] = state.bare[face & RANK] = 0
        cards[FOOT + face].key = mix(mix(face))
    for column in range(game.columns):
        card, hidden = np.int64(board.top[column]), board.face_down[column]
        state.top[column] = card
        state.bare[game.face[card] & RANK] += 1
        faces = board.column_key[column]
        for depth in range(board.size[column] - 1, -1, -1):
            below, face, fixed = board.below[card], game.face[card], cards[card]
            fixed.key, fixed.face, fixed.below = mix(faces + min(hidden, depth)), face, below
            fixed.is_on_parent = game.face[below] & RANK == (face & RANK) + 1
            fixed.is_joined = depth > hidden and game.face[below] == face + 1
            card, faces = below, faces - mix(depth * FACES + face)
        state.key += cards[state.top[column]].key


@helper
def top_face(cards: Records, state: Record, column: int) -> int:
    return int(cards[state.top[column]].face)


@helper
def can_lift(state: Record, face: int) -> bool:
    """Whether the pool can be so arranged that all on this card is of its suit."""
    while not state.bare[face & RANK]:
        face -= 1
        if not state.pool[face]:
            return False
    return True


@helper
def can_build(state: Record, face: int) -> bool:
    return state.bare[(face & RANK) + 1] > 0 and can_lift(state, face)


@helper
def can_collect(state: Record, face: int) -> bool:
    if face & RANK != KING:
        return False
    lower = face - 1
    while state.pool[lower]:
        lower -= 1
    return lower & RANK < ACE


@helper
def _change_pool(state: Record, face: int, change: int) -> None:
    state.pool[face] += change
    state.bare[(face & RANK) + 1] -= change
    state.key += change * mix(~face)


@helper
def _set_top(cards: Records, state: Record, column: int, card: int) -> None:
    state.key += cards[card].key - cards[state.top[column]].key
    state.top[column] = card


@helper
def _take_top(cards: Records, state: Record, column: int) -> int:
    face = top_face(cards, state, column)
    _set_top(cards, state, column, cards[state.top[column]].below)
    state.bare[top_face(cards, state, column) & RANK] += 1
    return face


@helper
def build(cards: Records, state: Record, column: int) -> None:
    """Move a column's last fixed card to the pool."""
    _change_pool(state, _take_top(cards, state, column), _IN)


@helper
def fill_from_column(cards: Records, state: Record, column: int, gap: int) -> None:
    _set_top(cards, state, gap, FOOT + _take_top(cards, state, column))


@helper
def fill_from_pool(cards: Records, state: Record, face: int, gap: int) -> None:
    _change_pool(state, face, _OUT)
    _set_top(cards, state, gap, FOOT + face)


@helper
def collect(cards: Records, state: Record, column: int) -> None:
    king = _take_top(cards, state, column)
    for face in range(king - KING + 1, king + 1):
        state.bare[face & RANK] -= 1
        if face != king:
            _change_pool(state, face, _OUT)


@helper
def loosen(cards: Records, state: Record, columns: int) -> None:
    """Pool each card that can leave a parent, or move with it. That only allows more."""
    column = unchanged = 0
    while unchanged < columns:
        top = cards[state.top[column]]
        if top.is_joined or (top.is_on_parent and can_build(state, top.face)):
            build(cards, state, column)
            unchanged = 0
        else:
            column, unchanged = column + 1 if column + 1 < columns else 0, unchanged + 1
