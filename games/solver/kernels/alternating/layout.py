"""The position that a search starts from, and the states that it reaches, as Numba records.

A card is *unmoved* while it is in the stock or the waste (together, the *talon*) or lies on a card
that it could not have been played on. Any other card in a column is *placed*, as is a king at the
foot of one. A card is *covered* while an unmoved card lies on it.
"""

import numpy as np

from games.engine import Building, Position
from games.solver.kernels.alternating.masks import KINGS, NUMBERS, TWIN
from games.solver.kernels.running import Record, Records

NO_CARD = 63
MOST_MOVES = 1024

_LAYOUT = np.dtype(
    [
        ("columns", "i8"),
        ("draw", "i8"),
        ("take_back", "i8"),
        ("feet", "i8"),  # the unmoved cards at the foot of a column
        ("liftable", "i8"),  # the cards that may move while they are covered
        ("under_parent", "i8"),  # the cards with a parent among the unmoved cards on them
        ("talon", "i8"),
        ("talon_size", "i8"),
        ("talon_order", "i8", 52),
        ("beneath", "i8", 64),  # for an unmoved card, the set of the one card that it covers
        ("cover", "i8", 64),  # the unmoved card that lies on a card
    ]
)

_STATE = np.dtype(
    [
        ("unmoved", "i8"),
        ("covered", "i8"),
        ("home", "i8"),
        ("waste", "i8"),
        ("on_second_twin", "i8"),  # kept only by Yukon's exact search
        ("key", "i8"),
        ("to_home", "i8"),  # the moves that are still to be tried
        ("to_column", "i8"),
        ("wanted", "i8"),
        ("card", "i8"),  # the move that is being tried
        ("goes_home", "i8"),
        ("to_second_twin", "i8"),
    ]
)


def blank_layout() -> Record:
    layout = np.zeros(1, _LAYOUT)[0]
    layout["draw"], layout["cover"] = 1, NO_CARD
    return layout


def new_line() -> Records:
    """An array for the states of one line of play."""
    return np.zeros(MOST_MOVES, _STATE)


def numbered(position: Position, pile: str) -> list[int]:
    return [NUMBERS[card] for card in position.cards(pile)] if pile in position.piles else []


def talon_of(position: Position) -> list[int]:
    """The waste and the stock, in the order of a whole pass."""
    return numbered(position, "w") + numbered(position, "s")[::-1]


def is_parent(parent: int, card: int) -> bool:
    return parent % TWIN == ((card + 1) ^ 16) % TWIN


def read_position(position: Position) -> tuple[Record, Records]:
    """The layout, and a line whose first state is the position."""
    variant = position.variant
    assert isinstance(variant, Building)
    layout, line = blank_layout(), new_line()
    start, talon = line[0], talon_of(position)
    layout["columns"] = len(variant.columns)
    layout["draw"] = variant.stock.draw if variant.stock else 1
    layout["take_back"] = variant.take_back
    layout["talon"] = start["unmoved"] = _set_of(talon)
    layout["talon_size"] = len(talon)
    layout["talon_order"][: len(talon)] = talon
    start["waste"] = len(position.piles.get("w", ())) if layout["draw"] > 1 else 0
    start["home"] = sum(_set_of(numbered(position, name)) for name in variant.foundation_piles)
    for name in variant.tableau:
        column = numbered(position, name)
        face_down = len(position.face_down.intersection(position.piles[name]))
        _read_column(layout, start, column, face_down)
        if variant.lift == "group":
            layout["liftable"] |= _set_of(column[face_down:])
    return layout, line


def _read_column(layout: Record, start: Record, column: list[int], face_down: int) -> None:
    attached: list[int] = []
    for depth, card in enumerate(column):
        if depth == 0:
            layout["feet"] |= 1 << card & ~KINGS
            is_placed = bool(1 << card & KINGS)
        else:
            below = column[depth - 1]
            is_placed = depth > face_down and is_parent(below, card)
            if not is_placed:
                layout["beneath"][card], layout["cover"][below] = 1 << below, card
                start["covered"] |= 1 << below
        if is_placed:
            attached = []
            start["on_second_twin"] |= (depth > 0 and below >= TWIN) << card
            continue
        if children := [child for child in attached if is_parent(card, child)]:
            layout["under_parent"] |= _set_of(children)
        start["unmoved"] |= 1 << card
        attached.append(card)


def _set_of(cards: list[int]) -> int:
    return sum(1 << card for card in cards)
