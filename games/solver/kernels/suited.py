"""What the searches of games that build in suit have in common.

A card has one possible parent, so a search tracks sets of cards and ignores which pile holds them.
A card's number is 16 × suit + its height above the foundations' first rank: its parent is the next
number, and "ace" and "king" mean the first and the last rank of a foundation.
"""

from functools import cache

from games.engine import Building, Move
from games.engine.building import BuildingPosition, base_rank
from games.engine.cards import KING, RANKS, SUITS, rank
from games.engine.moves import TURN_STOCK
from games.solver.accepting import ANY, Accepted
from games.solver.jit import helper
from games.solver.kernels.running import Line, Numbers, note

ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
PACK = ACES * 0x1FFF
# Numbers that no card has: what a column stands on, and the end of a pile in a layout.
FLOOR, END = 15, 255

# Where a step takes its card.
TO_HOME, TO_PARENT, TO_SPACE, TO_CELL, TO_WASTE = range(5)

# A board's rows: the card under each card, the pile of each card, and the top of each pile.
UNDER, PILE, TOP = range(3)
BOARD_SHAPE = (3, 64)

MOST_PILES = 32
_FOUNDATION = MOST_PILES
_TURN_STOCK = -1

# Each card has one parent, and stays home once it is there.
BUILDS_IN_SUIT: Accepted = {
    "family": ["building"],
    "suits": [SUITS],
    "copies": [1],
    "columns": ANY,
    "face_down": [None],
    "build": ["suit"],
    "empty_column": ["last_rank"],
    "filled_cells": [0],
    "take_back": [False],
}


class Notation(dict[int, Move]):
    """A variant's piles in a search's order, and the move that each code stands for."""

    def __init__(self, variant: Building) -> None:
        self.piles = variant.tableau + variant.cell_piles + (("w", "s") if variant.stock else ())
        self[_TURN_STOCK] = TURN_STOCK

    def __missing__(self, code: int) -> Move:
        count, source, target = code >> 11, code >> 6 & 31, code & 63
        target_name = "f" if target == _FOUNDATION else self.piles[target]
        self[code] = Move(self.piles[source], target_name, count)
        return self[code]


notation_of = cache(Notation)


@cache
def _numbers(first_rank: int) -> dict[str, int]:
    return {
        letter + suit: 16 * order + (rank(letter) - first_rank) % KING
        for order, suit in enumerate(SUITS)
        for letter in RANKS
    }


def numbering(position: BuildingPosition) -> bytes:
    """The number of the card at each place of the deck."""
    return bytes(map(_numbers(base_rank(position)).__getitem__, position.deck))


def layout_of(position: BuildingPosition, piles: tuple[str, ...], numbers: bytes) -> bytes:
    """Each pile's cards from the buried one up, then `END`."""
    places = b"\xff".join(map(bytes, map(position.piles.__getitem__, piles))) + b"\xff"
    return places.translate(numbers.ljust(256, b"\xff"))


@helper
def lay_out(board: Numbers, layout: bytes) -> int:
    """Fill the board, and return the cards that are home."""
    home, pile, below = PACK, 0, FLOOR
    for at in range(len(layout)):
        card = int(layout[at])
        if card == END:
            board[TOP, pile] = below
            pile, below = pile + 1, FLOOR
        else:
            board[UNDER, card], board[PILE, card] = below, pile
            home &= ~(1 << card)
            below = card
    return home


@helper
def wanted_home(home: int) -> int:
    """The next card of each foundation."""
    return (home << 1 | ACES) & ~home & PACK


@helper
def note_step(line: Line, card: int, destination: int) -> None:
    note(line, destination << 8 | card)


@helper
def transcribe(line: Line, board: Numbers, columns: int, cells: int) -> None:
    """Play the line's steps on the board, replacing each with the code of its move."""
    waste = columns + cells
    for at in range(1, line[0] + 1):
        card, destination = line[at] & 255, line[at] >> 8
        if destination == TO_WASTE:
            line[at] = _TURN_STOCK
            continue
        if destination == TO_HOME:
            target = _FOUNDATION
        elif destination == TO_PARENT:
            target = board[PILE, card - 12 if KINGS >> card & 1 else card + 1]
        else:
            target = columns if destination == TO_CELL else 0
            while board[TOP, target] != FLOOR:
                target += 1

        source, top, count = min(board[PILE, card], waste), card, 1
        if source != waste:
            top, board[TOP, source] = board[TOP, source], board[UNDER, card]
        carried = top
        while carried != card:
            board[PILE, carried] = target
            carried, count = board[UNDER, carried], count + 1
        board[PILE, card], board[UNDER, card], board[TOP, target] = target, board[TOP, target], top
        line[at] = count << 11 | source << 6 | target
