"""Runs a search as many short attempts, so that one bad early move cannot use up the time."""

import time
from collections.abc import Callable

from games.engine import Move
from games.solver.kernels.alternating.descent import LOST, UNDECIDED
from games.solver.kernels.room import with_room
from games.solver.kernels.table import Table, new_table
from games.solver.outcome import Solution, Verdict

# An attempt is given the finished states, a budget and a seed.
Attempt = Callable[[Table, int, int], int]

_LEAST_BUDGET, _MOST_BUDGET = 200, 5000
# One attempt, and putting a win into notation.
_SECONDS_TO_STOP = 0.005


class Attempts:
    """The clock and the table of one search."""

    def __init__(self, seconds: float) -> None:
        self._started = time.process_time()
        self._deadline = self._started + seconds - min(_SECONDS_TO_STOP, seconds / 2)
        self._finished = new_table()
        self._made = 0

    def repeat(self, attempt: Attempt) -> int:
        """The first result that is not `UNDECIDED`, unless time or memory runs out."""
        result, made_before = UNDECIDED, self._made
        while result == UNDECIDED:
            budget = min(_LEAST_BUDGET + 10 * (self._made - made_before), _MOST_BUDGET)
            # An attempt may overrun its budget by a little.
            finished = with_room(self._finished, 2 * budget + 100, self._deadline)
            if finished is None:
                break
            self._finished = finished
            result = attempt(self._finished, budget, self._made << 8)
            self._made += 1
        return result

    def solution(self, result: int, moves: tuple[Move, ...]) -> Solution:
        verdict: Verdict = "won" if result >= 0 else "lost" if result == LOST else "unknown"
        cpu_ms = (time.process_time() - self._started) * 1000
        return Solution(verdict, moves, int(self._finished[0]) + max(result, 0), cpu_ms)
