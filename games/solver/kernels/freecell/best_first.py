"""A best-first search that queues every move, so that an empty queue proves a loss."""

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import RANKS, SUITS
from games.solver.jit import cpu_seconds, entry, helper
from games.solver.kernels.freecell.move_scores import (
    MOST_MOVES,
    MOVE_BITS,
    NOTES,
    WORST,
    Notes,
    Weights,
    list_moves,
)
from games.solver.kernels.freecell.state import (
    ALL_CARDS,
    CARDS,
    CELL_FLOOR,
    COLUMN_FLOOR,
    STATE,
    Moves,
    Rules,
    State,
    play,
    play_safe_moves,
)
from games.solver.kernels.hash_table import Table, add, mix

WON, LOST, OUT_OF_ROOM, OUT_OF_TIME = range(4)
PILE_END = 255
Piles = NDArray[np.uint8]

# A queued move is one word: the next move with the same score, its position, and the move.
_STATE_BITS = 22
_CLOCK_EVERY = 1024
_MOVES_PER_STATE = 8
# A card's number is the sum of those of its rank and its suit.
_LETTER_CODES = np.zeros(128, np.uint8)
_LETTER_CODES[list(RANKS.encode())] = range(0, CARDS, len(SUITS))
_LETTER_CODES[list(SUITS.encode())] = range(len(SUITS))


@entry
def attempt(
    rules: Rules, weights: Weights, piles: bytes, deck: bytes, room: int, deadline: float
) -> tuple[int, int, Moves]:
    """Returns the outcome, the positions seen, and the moves of a win.

    `piles` holds places in the deck, and `deck` the two letters of each card.
    """
    cards = np.full(len(piles), PILE_END, np.uint8)
    for index, at in enumerate(piles):
        if at != PILE_END:
            cards[index] = _LETTER_CODES[deck[2 * at]] + _LETTER_CODES[deck[2 * at + 1]]
    states, seen = np.empty(room, STATE), np.zeros(2 * room, np.uint64)
    waiting = np.empty(room * _MOVES_PER_STATE + 2 * MOST_MOVES, np.int64)
    queues, notes = np.zeros(WORST + 1, np.int32), np.zeros(1, NOTES)[0]
    outcome, count, length = _best_first(
        rules, weights, cards, states, seen, waiting, queues, notes, deadline
    )
    return outcome, count, waiting[:length].copy()


@helper
def _best_first(
    rules: Rules,
    weights: Weights,
    piles: Piles,
    states: State,
    seen: Table,
    waiting: Moves,
    queues: NDArray[np.int32],
    notes: Notes,
    deadline: float,
) -> tuple[int, int, int]:
    """Returns the outcome, the positions seen, and the length of a win, written to `waiting`."""
    moves = notes.moves
    _lay_out(states[0], rules, piles)
    count, queued, best = 0, 1, WORST
    while True:
        state = states[count]
        play_safe_moves(state, rules, waiting[-CARDS:], 0)
        if state.home == ALL_CARDS:
            return WON, count + 1, _trace(states, count, rules, piles, waiting)
        if add(seen, state.key):
            for index in range(list_moves(state, rules, weights, notes)):
                score, move = moves[index] >> MOVE_BITS, moves[index] & (1 << MOVE_BITS) - 1
                waiting[queued] = (
                    np.int64(queues[score]) << _STATE_BITS | count
                ) << MOVE_BITS | move
                queues[score] = queued
                queued += 1
                best = min(best, score)
            count += 1
            if count == len(states) or queued + MOST_MOVES + CARDS > len(waiting):
                return OUT_OF_ROOM, count, 0
            if count % _CLOCK_EVERY == 0 and cpu_seconds() > deadline:
                return OUT_OF_TIME, count, 0
        while queues[best] == 0:
            best += 1
            if best > WORST:
                return LOST, count, 0
        chosen = waiting[queues[best]]
        queues[best] = chosen >> MOVE_BITS + _STATE_BITS
        parent, move = chosen >> MOVE_BITS & (1 << _STATE_BITS) - 1, chosen & (1 << MOVE_BITS) - 1
        states[count] = states[parent]
        states[count].parent, states[count].move = parent, move
        states[count].depth += 1
        notes.wear[play(states[count], move)] += 1


@helper
def _lay_out(state: State, rules: Rules, piles: Piles) -> None:
    state.key, state.home, state.depth = 0, ALL_CARDS, 0
    pile, below = 0, COLUMN_FLOOR
    for card in piles:
        if card == PILE_END:
            state.top[pile] = below
            pile += 1
            below = COLUMN_FLOOR if pile < rules.columns else CELL_FLOOR
        else:
            state.below[card] = below
            state.home -= 1 << card
            state.key += mix(card << 6 | below)
            below = card


@helper
def _trace(states: State, last: int, rules: Rules, piles: Piles, line: Moves) -> int:
    """Write the moves from the first position to the last, the safe ones included."""
    at = len(line)
    while last:
        at -= 1
        line[at], last = states[last].move, states[last].parent
    state = states[0]
    _lay_out(state, rules, piles)
    length = play_safe_moves(state, rules, line, 0)
    for move in line[at:]:
        play(state, move)
        line[length] = move
        length = play_safe_moves(state, rules, line, length + 1)
    return length
