"""Penguin's positions as sets of cards, and the moves worth making in them."""

from games.solver.jit import helper
from games.solver.kernels.bits import highest, lowest, size
from games.solver.kernels.running import Line, Numbers, Record
from games.solver.kernels.suited import (
    FLOOR,
    KINGS,
    PACK,
    PILE,
    TO_CELL,
    TO_HOME,
    TO_PARENT,
    TO_SPACE,
    TOP,
    UNDER,
    note_step,
    wanted_home,
)

# A card that is not home, in a cell or stray is on its parent or, if a king, at a column's foot.
STATE_FIELDS = (
    "home",
    "cells",
    "stray",  # cards that still lie where the search found them, out of sequence
    "covered",  # cards with a stray card on them
    "ridden",  # the beak, while its king lies on it
    "held",  # the beak, while it is kept from its foundation in case its king needs it
    "is_hasty",  # whether every sequence joins its parent at once, which can spoil a win
    "spaces",  # how many columns are empty
)
State = Record


@helper
def set_up(state: State, board: Numbers, home: int, columns: int, has_beak: bool) -> None:
    state.home = home
    state.cells = state.stray = state.covered = state.ridden = 0
    state.held = state.is_hasty = state.spaces = 0
    for column in range(columns):
        state.spaces += board[TOP, column] == FLOOR
    left = PACK & ~home
    while left:
        card = lowest(left)
        left &= left - 1
        below, is_king = board[UNDER, card], KINGS >> card & 1
        if board[PILE, card] >= columns:
            state.cells |= 1 << card
        elif is_king and has_beak and below == card - 12:
            state.ridden = 1 << below
        elif below != (FLOOR if is_king else card + 1):
            state.stray |= 1 << card
            state.covered |= 1 << below


@helper
def on_parents(state: State) -> int:
    return int(PACK & ~(KINGS | state.home | state.cells | state.stray))


@helper
def tops(state: State) -> int:
    """The top card of each column."""
    buried = state.covered | state.ridden | on_parents(state) << 1
    return int(PACK & ~(state.home | state.cells | buried))


@helper
def _head(state: State, card: int) -> int:
    """The highest card of the sequence that runs up from `card`, short of wrapping."""
    return lowest(~on_parents(state) >> card) + card


@helper
def _foot(state: State, card: int) -> int:
    """The lowest card of the sequence that runs down from `card`, short of wrapping."""
    return highest(~on_parents(state) & (1 << card) - 1) + 1


@helper
def _lift(state: State, board: Numbers, card: int) -> None:
    """Take a card out of its cell or off its column."""
    bit = 1 << card
    if state.cells & bit:
        state.cells ^= bit
    elif state.stray & bit:
        state.stray ^= bit
        state.covered &= ~(1 << board[UNDER, card])
        state.spaces += board[UNDER, card] == FLOOR
    elif state.ridden << 12 == bit:
        state.ridden = 0
    elif KINGS & bit:
        state.spaces += 1


@helper
def play(state: State, board: Numbers, card: int, destination: int, line: Line) -> None:
    """Move a card with the sequence on it."""
    if destination == TO_CELL:
        for part in range(_foot(state, card), card):
            state.cells |= 1 << part
            note_step(line, part, TO_CELL)
    _lift(state, board, card)
    note_step(line, card, destination)
    if destination == TO_HOME:
        state.home |= 1 << card
        state.held &= ~state.home
    elif destination == TO_CELL:
        state.cells |= 1 << card
    elif destination == TO_SPACE:
        state.spaces -= 1
    elif KINGS >> card & 1:
        state.ridden = 1 << card - 12


@helper
def play_forced(state: State, board: Numbers, line: Line) -> None:
    """Make every move that cannot lose.

    The only card that could lie on one going home is home already, except for the beak's king. A
    card that leaves a cell for its parent can return to that cell whenever the parent must be free.
    """
    while True:
        exposed = tops(state)
        cards, destination = (
            wanted_home(state.home) & (exposed | state.cells) & ~state.held,
            TO_HOME,
        )
        if not cards:
            cards, destination = state.cells & exposed >> 1, TO_PARENT
        if not cards and state.is_hasty:
            # The addition's carry runs from each top card to the head of its sequence.
            cards = (on_parents(state) + exposed) & state.stray & exposed >> 1
        if not cards:
            return
        play(state, board, lowest(cards), destination, line)


@helper
def list_moves(state: State, cells: int, moves: Line) -> None:
    """List the choices in a position with no forced move.

    A sequence goes to the cells whole, since moving a part of it frees no useful card. It goes
    there only if it has no parent or empty column to go to, from where it could still reach the
    cells.
    """
    moves[0] = 0
    exposed, free_cells = tops(state), cells - size(state.cells)
    beak = state.held & (exposed | state.cells)
    if beak:
        note_step(moves, lowest(beak), TO_HOME)
    left = exposed | (state.cells & KINGS) | state.ridden
    while left:
        card = lowest(left)
        left &= left - 1
        is_in_cell = state.cells >> card & 1
        head = card if is_in_cell else _head(state, card)
        targets = exposed & ~(1 << card)
        may_use_cells = not is_in_cell and head - card < free_cells
        if state.ridden >> card & 1:
            # The ridden beak moves with its king's sequence, which goes to the cells first.
            rider = _foot(state, card + 12)
            if not exposed >> rider & 1:
                continue
            targets, may_use_cells = targets & ~(1 << rider), False

        if KINGS >> head & 1:
            if (state.held & targets) >> head - 12 & 1:
                note_step(moves, head, TO_PARENT)
            if state.spaces and (state.stray | state.cells | state.ridden << 12) >> head & 1:
                note_step(moves, head, TO_SPACE)
                continue
        elif targets >> head + 1 & 1:
            note_step(moves, head, TO_PARENT)
            continue
        if may_use_cells:
            note_step(moves, head, TO_CELL)
