"""Proves a board lost by trying every move of the easier game."""

from typing import Any

import numpy as np

from games.solver.jit import cpu_seconds, helper
from games.solver.kernels.running import Numbers, Record, Records
from games.solver.kernels.spider import easier
from games.solver.kernels.spider.board import FACES, FLOOR, MOST_COLUMNS

# What the trials of one search share: a tally, the fixed cards, room for the states of one trial
# and for those that it has yet to try, and marks on the states that any trial has seen.
Trials = tuple[Records, Records, Records, Numbers, Numbers]

_TALLY = np.dtype([("trials", "i8"), ("states", "i8"), ("deadline", "f8"), ("is_over", "i8")])
_MOST_MOVES = FACES + 2 * MOST_COLUMNS
_MARKS_PER_STATE = 2
_STATES_BETWEEN_CLOCKS = 1024
# With so many empty columns the easier game is seldom lost.
_ENOUGH_GAPS = 2
# A mark is a state's key plus one of these, or plus the number of the trial that saw it last.
_LOST, _HOPEFUL = -1, -2


def new_trials(most_states: int, deadline: float) -> Trials:
    """Together the trials try about so many states. After that, no board is a dead end."""
    states, waiting = np.empty(most_states, easier.STATE), np.empty(most_states, np.int64)
    marks = np.zeros(most_states * _MARKS_PER_STATE, np.int64)
    return (
        np.array([(0, 0, deadline, most_states == 0)], _TALLY),
        easier.fixed_cards(),
        states,
        waiting,
        marks,
    )


def states_tried(trials: Trials) -> int:
    return int(trials[0]["states"][0])


@helper
def _slot(marks: Numbers, key: int) -> int:
    """Marks overwrite each other, which only repeats some work."""
    return (key & 0xFFFF_FFFF) * len(marks) >> 32


@helper
def is_dead_end(game: Record, board: Record, trials: Trials) -> bool:
    """False too if a row is still to be dealt, or if the trials have run out of room or time."""
    tallies, cards, states, waiting, marks = trials
    tally = tallies[0]
    if board.in_stock or tally.is_over:
        return False
    tally.trials += 1
    easier.read_board(game, board, cards, states[0])
    at: Any = np.int64(-1)
    count: Any = np.int64(0)
    states[0].earlier, listed, left = at, 1, 0
    while True:
        for index in range(count, listed):
            state = states[index]
            easier.loosen(cards, state, game.columns)
            slot = _slot(marks, state.key)
            mark = marks[slot] - state.key
            if mark == _HOPEFUL:
                return _give_up(states, at, marks)
            if mark != _LOST and mark != tally.trials:
                marks[slot] = state.key + tally.trials
                states[count], waiting[left] = state, count
                count, left = count + 1, left + 1
        if not left:
            break
        left -= 1
        at = waiting[left]
        tally.states += 1
        if tally.states % _STATES_BETWEEN_CLOCKS == 0:
            tally.is_over = cpu_seconds() > tally.deadline or tally.states > len(states)
        is_open = _gaps(states[at], game.columns) >= min(_ENOUGH_GAPS, game.columns)
        if is_open or tally.is_over or count + _MOST_MOVES > len(states):
            return _give_up(states, at, marks)
        listed = _list_children(cards, states, at, count, game.columns)
    for index in range(count):
        marks[_slot(marks, states[index].key)] = states[index].key + _LOST
    return True


@helper
def _gaps(state: Record, columns: int) -> int:
    gaps = 0
    for column in range(columns):
        gaps += state.top[column] == FLOOR
    return gaps


@helper
def _give_up(states: Records, at: int, marks: Numbers) -> bool:
    """Mark the line that led here, so that later trials stop when they meet it."""
    while at >= 0:
        marks[_slot(marks, states[at].key)] = states[at].key + _HOPEFUL
        at = states[at].earlier
    return False


@helper
def _child(states: Records, at: int, listed: int) -> Record:
    states[listed] = states[at]
    states[listed].earlier = at
    return states[listed]


@helper
def _list_children(cards: Records, states: Records, at: int, listed: int, columns: int) -> int:
    """Append the state after each move, the most promising last, and return the new count."""
    state, gap = states[at], -1
    for column in range(columns):
        if state.top[column] == FLOOR:
            gap = column
    if gap >= 0:
        for face in range(FACES):
            if state.pool[face] and easier.can_lift(state, face):
                easier.fill_from_pool(cards, _child(states, at, listed), face, gap)
                listed += 1
        for column in range(columns):
            face = easier.top_face(cards, state, column)
            if cards[state.top[column]].below != FLOOR and easier.can_lift(state, face):
                easier.fill_from_column(cards, _child(states, at, listed), column, gap)
                listed += 1
    for column in range(columns):
        face = easier.top_face(cards, state, column)
        if state.top[column] == FLOOR:
            continue
        if easier.can_build(state, face):
            easier.build(cards, _child(states, at, listed), column)
            listed += 1
        elif easier.can_collect(state, face):
            easier.collect(cards, _child(states, at, listed), column)
            listed += 1
    return listed
