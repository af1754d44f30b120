"""A FreeCell position as one record, and how a move changes it.

A card is 4 × (rank - 1) + suit, and a set of cards is a word with one bit for each.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.jit import helper
from games.solver.kernels.hash_table import mix

State = Any
Rules = Any
Moves = NDArray[np.int64]

CARDS = 52
ALL_CARDS = (1 << CARDS) - 1
ACES, KINGS = 0xF, 0xF << 48
# What the lowest card of a pile lies on, and so what an empty pile shows.
COLUMN_FLOOR, CELL_FLOOR = CARDS, CARDS + 1
MOST_PILES = 20
HOME = MOST_PILES  # as the target of a move
PILE_BITS = 5
PILE_MASK = (1 << PILE_BITS) - 1

STATE = np.dtype(
    [
        ("key", np.int64),
        ("home", np.int64),
        ("parent", np.int32),
        ("move", np.int16),
        ("depth", np.int16),
        ("below", np.int8, (CARDS,)),
        ("top", np.int8, (MOST_PILES,)),  # the columns, then the cells
    ],
    align=True,
)
RULES = np.dtype(
    [
        ("columns", np.int64),
        ("piles", np.int64),
        ("needs_room", np.int64),
        ("parents", np.int64, (CARDS,)),
        ("takes", np.int64, (CARDS + 2,)),  # the cards that may lie on each card, or floor
    ]
)


@helper
def pack_move(source: int, target: int, count: int) -> int:
    return (count << PILE_BITS | target) << PILE_BITS | source


@helper
def top_of(state: State, pile: int) -> int:
    """A pile's top card, as 64 bits: Numba compiles a function again for each integer width."""
    return np.int64(state.top[pile])  # type: ignore[return-value]


@helper
def under(state: State, card: int) -> int:
    return np.int64(state.below[card])  # type: ignore[return-value]


@helper
def wanted(state: State) -> int:
    """The cards that are next on their foundations."""
    cards: int = (state.home << 4 | ACES) & ~state.home & ALL_CARDS
    return cards


@helper
def play(state: State, move: int) -> None:
    """Make a move. The key sums what each card lies on, so it ignores the order of the piles."""
    source, target = move & PILE_MASK, move >> PILE_BITS & PILE_MASK
    top = card = top_of(state, source)
    for _ in range(1, move >> 2 * PILE_BITS):
        card = under(state, card)
    state.top[source] = state.below[card]
    state.key -= mix(card << 6 | state.below[card])
    if target == HOME:
        state.home |= 1 << card
    else:
        state.key += mix(card << 6 | state.top[target])
        state.below[card] = state.top[target]
        state.top[target] = top


@helper
def play_safe_moves(state: State, rules: Rules, line: Moves, length: int) -> int:
    """Send home each card that is safe there, and add the moves to the line.

    A card is safe once all that could lie on it is home, or is an ace, which can go home instead.
    It can then be of no use, and any line of play stays legal without it.
    """
    pile = 0
    while pile < rules.piles:
        card = state.top[pile]
        if wanted(state) >> card & 1 and not rules.takes[card] & ~(state.home | ACES):
            line[length] = pack_move(pile, HOME, 1)
            play(state, line[length])
            length += 1
            pile = 0
        else:
            pile += 1
    return length
