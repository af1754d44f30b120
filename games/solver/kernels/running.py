"""Runs a compiled search within its limits on time and memory, and decodes the line it finds."""

from collections.abc import Callable, Mapping
from time import process_time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine import Move
from games.engine.position import Layout, V_co
from games.solver.jit import cpu_seconds, helper
from games.solver.kernels.hash_table import MOST_SLOTS, Table, grown, is_crowded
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
# The rest of the time is for noticing the deadline and freeing the memory.
SHARE_TO_SEARCH = 0.97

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
    verdict, states = kernel(*arguments, line, started + seconds * SHARE_TO_SEARCH)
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
def must_stop(table: Table, states: int, deadline: float) -> bool:
    """Whether time or memory has run out. If not, there is enough of both to grow the table."""
    if states % _STATES_BETWEEN_CLOCKS == 0 and cpu_seconds() > deadline:
        return True
    return is_crowded(table) and (
        len(table) > MOST_SLOTS or cpu_seconds() + len(table) * _SECONDS_TO_GROW_A_SLOT >= deadline
    )


def with_room(table: Table, keys: int, deadline: float) -> Table | None:
    """The table, grown if it must be to take more keys, or None if time or memory has run out."""
    while (int(table[0]) + keys) * 4 > len(table) * 3:
        grown_by = process_time() + len(table) * _SECONDS_TO_GROW_A_SLOT
        if len(table) > MOST_SLOTS or grown_by > deadline:
            return None
        table = grown(table)
    return table if process_time() < deadline else None
