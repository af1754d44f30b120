"""A FreeCell position as one record, and how a move changes it.

A card is 4 × (rank - 1) + suit, and a set of cards is a word with one bit for each.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.solver.jit import helper
from games.solver.kernels.bits import lowest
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
        # Unsigned, so that Numba need not allow for negative indexes.
        ("below", np.uint8, (CARDS,)),
        ("top", np.uint8, (MOST_PILES,)),  # the columns, then the cells
    ],
    align=True,
)
RULES = np.dtype(
    [
        ("columns", np.int64),
        ("piles", np.int64),
        ("needs_room", np.int64),
        ("parents", np.int64, (CARDS,)),
        ("descendants", np.int64, (CARDS,)),  # the cards that a sequence on each card may hold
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
def play(state: State, move: int) -> int:
    """Make a move, and return its lowest card.

    The key sums what each card lies on, so it ignores the order of the piles.
    """
    source, target = move & PILE_MASK, move >> PILE_BITS & PILE_MASK
    top = card = top_of(state, source)
    for _ in range(1, move >> 2 * PILE_BITS):
        card = under(state, card)
    state.top[source] = state.below[card]
    state.key -= mix(card << 6 | under(state, card))
    if target == HOME:
        state.home |= 1 << card
    else:
        state.key += mix(card << 6 | top_of(state, target))
        state.below[card] = state.top[target]
        state.top[target] = top
    return card


@helper
def _is_safe(state: State, rules: Rules, card: int) -> bool:
    """Whether a card can be of no use, so that any line of play stays legal without it.

    Either no card is left to lie on it, or all that a sequence on it could hold can go home
    instead.
    """
    is_childless = rules.takes[card] & ~state.home == 0
    return bool(is_childless | (rules.descendants[card] & ~(state.home | wanted(state)) == 0))


@helper
def play_safe_moves(state: State, rules: Rules, line: Moves, length: int) -> int:
    """Send home each card that is safe there, and add the moves to the line."""
    while True:
        tops = 0
        for pile in range(rules.piles):
            tops |= 1 << top_of(state, pile)
        cards = wanted(state) & tops
        while cards and not _is_safe(state, rules, lowest(cards) & 63):
            cards &= cards - 1
        if not cards:
            return length
        source = 0
        for pile in range(rules.piles):
            source += pile * (top_of(state, pile) == lowest(cards))
        line[length] = pack_move(source, HOME, 1)
        play(state, line[length])
        length += 1
