"""Searches Australian and Russian positions depth first, one yes-or-no choice at a time.

If moving a card to its parent loses, the card is marked `postponed`. Such moves reach the same
position in any order, so the move is not tried again until another move has blocked it. An empty
column is reserved (`booked`) at once for the king that will next use it, which loses nothing.
"""

import numpy as np

from games.solver.jit import entry, helper
from games.solver.kernels.bits import lowest
from games.solver.kernels.hash_table import add, grown, is_crowded, mix, new_table
from games.solver.kernels.in_suit.dead_ends import is_dead_end
from games.solver.kernels.in_suit.play import (
    STATE_FIELDS,
    Deal,
    State,
    is_blocked,
    play,
    play_forced,
    set_up,
    turn_stock,
    unbooked_kings,
    wanted_by_parents,
)
from games.solver.kernels.running import (
    LINE_WORDS,
    LOST,
    UNKNOWN,
    WON,
    Line,
    must_stop,
)
from games.solver.kernels.suited import BOARD_SHAPE, KINGS, PACK, TO_PARENT, lay_out, transcribe

# A frame is a state, the choices not yet tried in it, and the length of the line that reaches it.
_FRAME = np.dtype([(name, np.int64) for name in (*STATE_FIELDS, "untried", "length")])
# Each frame moves a card, books a king or turns the stock.
_MOST_FRAMES = 128
_TURN = 62


@helper
def _unblocked(state: State, deal: Deal, cards: int) -> int:
    left = cards
    while left:
        if is_blocked(state, deal, lowest(left), PACK):
            cards ^= left & -left
        left &= left - 1
    return cards


@helper
def _choices(state: State, deal: Deal) -> int:
    """The kings to book a column for. If there are none, the cards to move and the stock."""
    if state.spaces and unbooked_kings(state):
        return unbooked_kings(state)
    cards = wanted_by_parents(state, deal) & ~state.postponed
    return _unblocked(state, deal, cards) | 1 << _TURN


@helper
def _choose(state: State, deal: Deal, choice: int, line: Line) -> bool:
    """Make a choice and the moves that it forces, and say whether that could still win."""
    if choice == _TURN:
        if not turn_stock(state, deal, line):
            return False
    elif KINGS >> choice & 1:
        state.booked |= 1 << choice
        state.spaces -= 1
    else:
        play(state, deal, choice, TO_PARENT, line)
        state.postponed = _unblocked(state, deal, state.postponed)
    play_forced(state, deal, line)
    # A postponed card that reaches home could have gone to its parent first, a known loss.
    return not state.postponed & state.home


@helper
def _key(state: State) -> int:
    in_tableau = mix(mix(state.home | state.booked << 1) ^ state.unmoved)
    return mix(in_tableau ^ (state.waste << 6 | state.turned))


@entry
def decide(
    layout: bytes,
    columns: int,
    face_down: int,
    talon: bytes,
    turned: int,
    draw: int,
    line: Line,
    deadline: float,
) -> tuple[int, int]:
    board, scrap = np.empty(BOARD_SHAPE, np.int64), np.empty(LINE_WORDS, np.int64)
    frames, table = np.empty(_MOST_FRAMES, _FRAME), new_table()
    deal = Deal(board, face_down, talon, draw)
    set_up(frames[0], board, lay_out(board, layout), columns, turned)
    line[0] = depth = states = 0
    play_forced(frames[0], deal, line)
    while True:
        state = frames[depth]
        if state.home == PACK:
            transcribe(line, board, columns, 0)
            return WON, states
        states += 1
        if must_stop(table, states, deadline):
            return UNKNOWN, states
        if is_crowded(table):
            table = grown(table)

        state.untried, state.length = 0, line[0]
        if add(table, _key(state)):
            frames[depth + 1] = state
            if not is_dead_end(state, frames[depth + 1], deal, scrap):
                state.untried = _choices(state, deal)

        while True:
            state = frames[depth]
            if not state.untried:
                if not depth:
                    return LOST, states
                depth -= 1
                continue
            choice = lowest(state.untried)
            frames[depth + 1], line[0] = state, state.length
            state.untried ^= 1 << choice
            state.postponed |= 1 << choice & state.unmoved & ~KINGS
            if _choose(frames[depth + 1], deal, choice, line):
                depth += 1
                break
