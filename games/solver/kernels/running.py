"""Runs a compiled search against the clock, and reads the line of moves that it leaves."""

from collections.abc import Callable, Mapping
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move
from games.engine.position import Layout, V_co
from games.solver.jit import cpu_seconds, helper
from games.solver.kernels.table import Table, can_grow, is_crowded
from games.solver.outcome import Solution, Verdict

Numbers = NDArray[np.int64]
# An element of a structured array: compiled code reads and writes its fields as attributes.
Record = Any
Records = NDArray[Record]

# A line is an array of move codes whose first word counts them.
Line = Numbers
LINE_WORDS = 1024

WON, LOST, UNKNOWN = range(3)
_VERDICTS: tuple[Verdict, ...] = ("won", "lost", "unknown")

_STATES_BETWEEN_CLOCKS = 256
_SECONDS_TO_GROW_A_SLOT = 5e-8
# The rest of the time is for noticing the deadline and giving the memory back.
_SHARE_TO_SEARCH = 0.97

Prepared = tuple[tuple[Any, ...], Mapping[int, Move]]


def run(
    kernel: Any, prepare: Callable[[Layout[V_co]], Prepared], position: Layout[V_co], seconds: float
) -> Solution:
    """Time `kernel(*arguments, line, deadline) -> (verdict, states)` and its preparation.

    `prepare` gives the arguments, and the move that each code of the line stands for.
    """
    line = np.empty(LINE_WORDS, np.int64)
    if not kernel.overloads:
        kernel(*prepare(position)[0], line, 0.0)
    started = process_time()
    arguments, moves_by_code = prepare(position)
    verdict, states = kernel(*arguments, line, started + seconds * _SHARE_TO_SEARCH)
    cpu_ms = (process_time() - started) * 1000
    moves: tuple[Move, ...] = ()
    if verdict == WON:
        moves = tuple(map(moves_by_code.__getitem__, line[1 : line[0] + 1].tolist()))
    return Solution(_VERDICTS[verdict], moves, states, cpu_ms)


@helper
def note(line: Line, code: int) -> None:
    """Add to the line, unless it is full."""
    if line[0] < LINE_WORDS - 1:
        line[0] += 1
        line[line[0]] = code


@helper
def is_late(states: int, deadline: float) -> bool:
    return states % _STATES_BETWEEN_CLOCKS == 0 and cpu_seconds() > deadline


@helper
def may_grow(table: Table, deadline: float) -> bool:
    """Whether there is memory for a larger table, and time to fill it."""
    return can_grow(table) and cpu_seconds() + len(table) * _SECONDS_TO_GROW_A_SLOT < deadline


@helper
def must_stop(table: Table, states: int, deadline: float) -> bool:
    """Whether time or memory has run out. If not, a crowded table may grow."""
    return is_late(states, deadline) or (is_crowded(table) and not may_grow(table, deadline))
