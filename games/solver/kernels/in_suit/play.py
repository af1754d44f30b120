"""Positions of Australian and Russian as sets of cards, and the moves that never lose.

A card moves at most once before it goes home: to its parent or, for a king, to an empty column. So
a card is open as soon as the card found on it has left. Its child can then move to it, unless the
child lies below it in the same column.
"""

from typing import NamedTuple

from games.solver.jit import helper
from games.solver.kernels.bits import highest, lowest
from games.solver.kernels.running import Line, Numbers, Record
from games.solver.kernels.suited import (
    FLOOR,
    KINGS,
    PACK,
    PILE,
    TO_HOME,
    TO_PARENT,
    TO_SPACE,
    TO_WASTE,
    TOP,
    UNDER,
    note_step,
    wanted_home,
)

STATE_FIELDS = (
    "home",
    "unmoved",  # cards that still lie where the search found them, except kings at a column's foot
    "covered",  # cards with an unmoved card on them
    "undealt",  # cards in the stock or the waste
    "waste",  # places of the talon that are in the waste
    "turned",  # how many places of the talon have left the stock
    "booked",  # kings at the foot of a column, or for which an empty column is reserved
    "spaces",  # how many empty columns are not booked
    "postponed",  # cards whose move to their parent is known to lose
)
State = Record


class Deal(NamedTuple):
    """What stays the same throughout a search."""

    board: Numbers
    face_down: int
    talon: bytes  # the waste from its buried card up, then the stock in turning order
    draw: int


@helper
def set_up(state: State, board: Numbers, home: int, columns: int, turned: int) -> None:
    state.home, state.turned, state.waste = home, turned, (1 << turned) - 1
    state.unmoved = state.covered = state.undealt = state.booked = 0
    state.spaces = state.postponed = 0
    for column in range(columns):
        state.spaces += board[TOP, column] == FLOOR
    left = PACK & ~home
    while left:
        card = lowest(left)
        left &= left - 1
        if board[PILE, card] >= columns:
            state.undealt |= 1 << card
        elif KINGS >> card & 1 and board[UNDER, card] == FLOOR:
            state.booked |= 1 << card
        else:
            state.unmoved |= 1 << card
            state.covered |= 1 << board[UNDER, card]


@helper
def _open_cards(state: State) -> int:
    """Cards of the tableau with nothing on them, or only a child that has moved there."""
    return int(PACK & ~(state.home | state.undealt | state.covered))


@helper
def _face_up(state: State, deal: Deal) -> int:
    return int(state.unmoved & ~(deal.face_down & state.covered))


@helper
def wanted_by_parents(state: State, deal: Deal) -> int:
    """Face-up cards of the tableau whose parent is the top of a column, perhaps their own."""
    return _face_up(state, deal) & _open_cards(state) >> 1


@helper
def unbooked_kings(state: State) -> int:
    return int(KINGS & ~(state.home | state.booked))


@helper
def is_blocked(state: State, deal: Deal, card: int, passable: int) -> bool:
    """Whether a card's parent lies above it, with every unmoved card between in `passable`."""
    above = card + 1
    while above != card:
        if state.unmoved >> above & 1:
            if not passable >> above & 1:
                return False
            above = deal.board[UNDER, above]
        elif (KINGS | state.undealt | 1 << FLOOR) >> above & 1:
            return False
        else:
            above += 1
    return True


@helper
def play(state: State, deal: Deal, card: int, destination: int, line: Line) -> None:
    note_step(line, card, destination)
    bit = 1 << card
    if state.unmoved & bit:
        below = deal.board[UNDER, card]
        state.unmoved ^= bit
        state.covered &= ~(1 << below)
        state.spaces += below == FLOOR
    elif state.undealt & bit:
        state.undealt ^= bit
        state.waste ^= 1 << highest(state.waste)
    if destination == TO_HOME:
        state.home |= bit
        state.spaces += state.booked >> card & 1
        state.booked &= ~bit


@helper
def turn_stock(state: State, deal: Deal, line: Line) -> bool:
    """Turn the stock, and say whether there was any."""
    before = state.turned
    if before == len(deal.talon):
        return False
    note_step(line, 0, TO_WASTE)
    state.turned = min(before + deal.draw, len(deal.talon))
    state.waste |= (1 << state.turned) - (1 << before)
    return True


@helper
def play_forced(state: State, deal: Deal, line: Line) -> None:
    """Make every move that cannot lose.

    A card that goes home is no longer needed as a parent. The waste's top brings no other card with
    it, and a king that takes its booked column only separates cards, so neither can block anything.
    """
    while True:
        on_waste = 1 << deal.talon[highest(state.waste)] if state.waste else 0
        open_cards = _open_cards(state)
        cards, destination = wanted_home(state.home) & (open_cards | on_waste), TO_HOME
        if not cards:
            cards, destination = on_waste & open_cards >> 1, TO_PARENT
        if not cards:
            cards, destination = state.booked & (_face_up(state, deal) | on_waste), TO_SPACE
        if not cards:
            return
        play(state, deal, lowest(cards), destination, line)
